/** Quantities as clients and people write them. They are whole, so "1.000" and "1,000" are both a thousand. */

const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9, 千: 1e3, 万: 1e4, 亿: 1e8 }
const MOST = 1e12

const GROUPED = /^([1-9]\d{0,2}([,.' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?$/
const PLAIN = /^(\d+)(?:[.,]0{1,2})?$/
const SHORTENED = /^(\d+(?:[.,]\d\d?)?) ?([kmb千万亿])$/i

/** Undefined for anything but a whole number from 1. */
export function parseQuantity(written: string): number | undefined {
  const text = written.replace(/^[x×] ?| ?(?:[x×个]|units?|pcs)$/gi, '').replaceAll('’', "'")
  const digits = (GROUPED.exec(text) ?? PLAIN.exec(text))?.[1]
  const [, figure = '', multiple = ''] = SHORTENED.exec(text) ?? []
  const quantity = digits
    ? Number(digits.replaceAll(/\D/g, ''))
    : Math.round(Number(figure.replace(',', '.')) * 100) * (MULTIPLES[multiple.toLowerCase()]! / 100)
  return quantity >= 1 && quantity <= MOST ? quantity : undefined
}
