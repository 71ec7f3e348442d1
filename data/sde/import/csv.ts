/** CSV tables as rows. A column is numeric only if all its values are, so the file is read twice. */
import { CsvError, parse } from 'csv-parse'
import { pipeline } from 'node:stream'
import { LIMITS } from '../../../machines/sde/plan.ts'
import { badRow, eachLine, wholeLines } from './lines.ts'
import type { Batch } from './yaml.ts'

const DELIMITERS = [',', ';', '\t', '|']
const BATCH_ROWS = 2000
const ABSENT = /^(|None|NULL|\\N)$/
const NUMBER = /^[+-]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d{1,2})?$/i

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
  const plain = (cell: string) => (header.delimiter === ';' ? cell.replace(',', '.') : cell)
  let names: string[] | undefined
  const textual = new Set<number>()
  for await (const { record, info } of records(table, reread, header)) {
    if (!names) {
      names = record.slice(0, record.findLastIndex(Boolean) + 1)
      if (new Set(names).size < names.length)
        throw badRow(table, info.lines, 'two columns have the same name')
      continue
    }
    if (record.length < names.length || record.slice(names.length).some(Boolean))
      throw badRow(table, info.lines, `${record.length} values stand under ${names.length} columns`)
    record.forEach((cell, column) => ABSENT.test(cell) || NUMBER.test(plain(cell)) || textual.add(column))
  }

  let batch: Batch | undefined
  for await (const { record, info } of records(table, open, header)) {
    const cells = names!.flatMap((name, column) => {
      const cell = record[column]!
      if (textual.has(column)) return cell ? [[name, cell]] : []
      return ABSENT.test(cell) ? [] : [[name, Number(plain(cell))]]
    })
    batch?.push({ row: Object.fromEntries(cells), line: info.lines })
    if ((batch ??= []).length === BATCH_ROWS) yield batch.splice(0)
  }
  yield batch ?? []
}
