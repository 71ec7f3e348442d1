/** `esi_market_prices`. */
import { fail, Failure, faultOf, word } from '../../../machines/common/failure.ts'
import { isk, type Fill } from '../../../machines/esi/market/book.ts'
import type { Place } from '../../../machines/esi/market/hubs.ts'
import type { JobCall } from '../jobs/job.ts'
import type { Lot, Priced, Quote } from '../market.ts'
import type { PriceArgs } from './index.ts'

/** Each id that nothing else knows costs a request, which may count against ESI's error limit. */
const MOST_DOUBTFUL = 20

const isPriced = (quote: Quote): quote is Priced => !quote.fault

/** The lots that were asked for, with repeats summed, and the names that are no item's. */
async function lotsOf({ type_ids = [], quantities }: PriceArgs, call: JobCall) {
  if (type_ids.length === 0) throw fail('input.invalid', { problems: 'give type_ids' })
  if (quantities && quantities.length !== type_ids.length)
    throw fail('input.invalid', { problems: 'quantities must have one number for each of type_ids' })
  const ids = await call.realm.names.ids(['item'], type_ids.map(String), call)
  const amounts = new Map<number, number>()
  type_ids.forEach((given, at) => {
    const id = ids.get(String(given))
    if (id !== undefined) amounts.set(id, quantities ? (amounts.get(id) ?? 0) + quantities[at]! : 1)
  })
  const lots = Array.from(amounts, ([typeId, quantity]): Lot => ({ typeId, quantity }))
  return { lots, unknown: type_ids.filter((given) => !ids.has(String(given))) }
}

/** Of ids with no order, no average and no static data, those that ESI says are no item. */
async function nonItems(doubtful: readonly number[], call: JobCall): Promise<number[]> {
  const ask = (type_id: number) =>
    call.realm.read('get_universe_types_type_id', { path: { type_id } }, call).then(
      () => [],
      (error) => ([400, 404].includes(Number(faultOf(error).params.status)) ? [type_id] : []),
    )
  return (await Promise.all(doubtful.slice(0, MOST_DOUBTFUL).map(ask))).flat()
}

const figures = <Side extends string>(
  side: Side,
  { total, filled, orders, depth }: Fill,
  quantity: number,
) => ({
  ...(quantity > 1 && { [`${side}_total`]: filled > 0 ? total : null, [`${side}_filled`]: filled }),
  [`${side}_orders`]: orders,
  [`${side}_depth`]: depth,
})

function notesOn(quotes: readonly Quote[]): string[] {
  const priced = quotes.filter(isPriced)
  const undecided = priced.reduce((sum, quote) => sum + quote.undecided, 0)
  const short = priced.some(
    ({ sell, buy, quantity }) => quantity > 1 && Math.min(sell.filled, buy.filled) < quantity,
  )
  return [
    'sell is what one unit costs and buy what one fetches; null means no usable order. average is server-wide, and no quote.',
    short &&
      'Where sell_filled or buy_filled is under the quantity, the orders ran out and the total covers only that many.',
    undecided > 0 &&
      `Without the static data (sde_update), ${undecided} ranged buy orders in other systems cannot be counted, so buy may be too low.`,
    priced.length < quotes.length && 'Items with an error have no price, and are in no total.',
  ].filter((note) => typeof note === 'string')
}

/** Prices lots at one place. Throws only if no book at all could be read. */
export async function priceLots(lots: readonly Lot[], place: Place, call: JobCall, withNames = true) {
  const { market, names, sde } = call.realm
  const language = call.language === 'zh' ? 'zh' : 'en'
  const [all, averages, statics] = await Promise.all([
    market.quote(lots, place, call),
    // The averages are an extra, whose absence is noted below.
    market.averages(call).catch(() => undefined),
    sde.current(),
  ])
  const traded = (quote: Quote) => isPriced(quote) && quote.sell.orders + quote.buy.orders > 0
  const doubtful = all.filter(
    (quote) => !traded(quote) && !averages?.has(quote.typeId) && !statics?.item(quote.typeId),
  )
  const not_found = await nonItems(
    doubtful.map(({ typeId }) => typeId),
    call,
  )
  const quotes = all.filter(({ typeId }) => !not_found.includes(typeId))
  if (quotes[0]?.fault && !quotes.some(isPriced)) throw new Failure(quotes[0].fault)

  const named = await names.of('item', withNames ? quotes.map(({ typeId }) => typeId) : [], call)
  const items = quotes.map((quote) => {
    const { typeId: type_id, quantity } = quote
    const item = { type_id, ...(withNames && { name: named.get(type_id) ?? null }), quantity }
    const average = averages?.get(type_id) ?? null
    if (quote.fault) return { ...item, sell: null, buy: null, average, error: word(quote.fault, language) }
    return {
      ...item,
      sell: quote.sell.best,
      buy: quote.buy.best,
      average,
      ...figures('sell', quote.sell, quantity),
      ...figures('buy', quote.buy, quantity),
      ...(quote.undecided > 0 && { buy_orders_uncounted: quote.undecided }),
      ...(quote.place !== place && { market: quote.place.name[language] }),
    }
  })
  const priced = quotes.filter(isPriced)
  const total = (side: 'sell' | 'buy') => ({
    [side]: isk(priced.reduce((sum, quote) => sum + quote[side].total, 0)),
    [`${side}_complete`]: quotes.every((quote) => isPriced(quote) && quote[side].filled === quote.quantity),
  })
  return {
    market: place.name[language],
    region_id: place.regionId,
    items,
    totals: { ...total('sell'), ...total('buy') },
    not_found,
    notes: [...notesOn(quotes), ...(averages ? [] : ['The averages could not be read.'])],
  }
}

export async function prices(args: PriceArgs, call: JobCall) {
  const { market, names, server } = call.realm
  const place = await market.place(args, call)
  const { lots, unknown } = await lotsOf(args, call)
  const { totals, ...priced } = await priceLots(lots, place, call, args.include_names)
  const guesses = await Promise.all(
    unknown.map(async (name) => [name, await names.near(['item'], String(name), call)] as const),
  )
  const suggestions = guesses.filter(([, near]) => near.length > 0)
  return {
    server: server.name,
    ...priced,
    ...(args.quantities && { totals }),
    not_found: [...unknown, ...priced.not_found],
    ...(suggestions.length > 0 && { suggestions: Object.fromEntries(suggestions) }),
    unparsed: [],
  }
}
