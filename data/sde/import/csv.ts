/** CSV tables as rows. A column is numeric only if all its values are, so the file is read twice. */
import { CsvError, parse } from 'csv-parse'
import { pipeline } from 'node:stream'
import { LIMITS } from '../../../machines/sde/plan.ts'
import { badRow, eachLine, wholeLines } from './lines.ts'
import type { Batch } from './yaml.ts'

const DELIMITERS = [',', ';', '\t', '|']
const BATCH_ROWS = 2000
const ABSENT = /^(|None|NULL|\\N)$/

/** One way to write numbers, by its decimal mark and what may stand between thousands. */
function notation(decimal: string, group: string) {
  const whole = `0|[1-9]\\d*|[1-9]\\d{0,2}([${group}]\\d{3})+`
  const pattern = new RegExp(`^[+-]?((${whole})([${decimal}]\\d*)?|[${decimal}]\\d+)(e[+-]?\\d{1,2})?$`, 'i')
  const groups = new RegExp(`[${group}]`, 'g')
  return {
    fits: (cell: string) => pattern.test(cell),
    read: (cell: string) => Number(cell.replaceAll(groups, '').replace(decimal, '.')),
  }
}

const POINT = notation('.', ',\u00a0\u202f')
const COMMA = notation(',', '.\u00a0\u202f ')

type Open = () => AsyncIterable<Buffer>

interface Header {
  readonly line: number
  readonly delimiter: string
}

/** The header is the first line of two or more field names; a title may stand above it. */
async function findHeader(table: string, open: Open): Promise<Header> {
  let header: Header | undefined
  let line = 0
  for await (const piece of wholeLines(table, open())) {
    line = eachLine(table, piece, line, (text, number) => {
      if (header || number > 10) return
      const delimiter = DELIMITERS.find((mark) => {
        const cells = text.split(mark).flatMap((cell) => cell.trim() || [])
        return cells.length > 1 && cells.every((cell) => /^"?[\p{L}_][\p{L}\w .-]*"?$/u.test(cell))
      })
      if (delimiter) header = { line: number, delimiter }
    })
  }
  return header ?? { line: 1, delimiter: ',' }
}

async function* records(table: string, open: Open, { line, delimiter }: Header) {
  const parser = parse({
    delimiter,
    from_line: line,
    bom: true,
    trim: true,
    info: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    skip_records_with_empty_values: true,
    max_record_size: LIMITS.rowBytes,
  })
  try {
    // The iteration reports a failure of either stream.
    yield* pipeline(open(), parser, () => {}) as AsyncIterable<{ record: string[]; info: { lines: number } }>
  } catch (error) {
    throw error instanceof CsvError ? badRow(table, Number(error.lines), error.message) : error
  }
}

export async function* csvRows(table: string, open: Open, reread: Open): AsyncGenerator<Batch> {
  const header = await findHeader(table, reread)
  // Spreadsheets that separate with semicolons write decimal commas.
  const notations = header.delimiter === ';' ? [COMMA, POINT] : [POINT]
  let names: string[] | undefined
  /** For each column, the notations that all its values fit. */
  const fitting: (typeof notations)[] = []
  for await (const { record, info } of records(table, reread, header)) {
    if (!names) {
      names = record.slice(0, record.findLastIndex(Boolean) + 1)
      if (new Set(names).size < names.length)
        throw badRow(table, info.lines, 'two columns have the same name')
      continue
    }
    if (record.length < names.length || record.slice(names.length).some(Boolean))
      throw badRow(table, info.lines, `${record.length} values stand under ${names.length} columns`)
    record.forEach((cell, column) => {
      fitting[column] ??= notations
      if (!ABSENT.test(cell)) fitting[column] = fitting[column].filter(({ fits }) => fits(cell))
    })
  }
  // "1.250" is read in the way that the file's other numbers are written, and with no other as a decimal.
  const usual =
    fitting.find((some) => some.length === 1)?.[0]!.read ??
    ((cell: string) => (cell.includes(',') ? COMMA : POINT).read(cell))
  const readers = fitting.map((some) => (some.length > 1 ? usual : some[0]?.read))

  let batch: Batch | undefined
  for await (const { record, info } of records(table, open, header)) {
    const cells = names!.flatMap((name, column) => {
      const cell = record[column]!
      const read = readers[column]
      if (!read) return cell ? [[name, cell]] : []
      return ABSENT.test(cell) ? [] : [[name, read(cell)]]
    })
    batch?.push({ row: Object.fromEntries(cells), line: info.lines })
    if ((batch ??= []).length === BATCH_ROWS) yield batch.splice(0)
  }
  yield batch ?? []
}
