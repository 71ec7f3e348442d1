import { isAscii, isUtf8 } from 'node:buffer'
import { fail } from '../../../machines/sde/failures.ts'
import { LIMITS, tooLarge } from '../../../machines/sde/plan.ts'

const NEWLINE = 10
/** Small enough for the text of a piece to be cheap, short-lived garbage. */
const PIECE_BYTES = 2 ** 16

export const badRow = (table: string, line: number, message: string) =>
  fail('sde.bad-row', { table, line, message: message.slice(0, 200) })

/** Cuts a stream anew so that every piece ends with a whole line. Little is copied. */
export async function* wholeLines(table: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0)
  for await (const chunk of chunks) {
    const first = chunk.indexOf(NEWLINE) + 1
    const last = chunk.lastIndexOf(NEWLINE) + 1
    if (rest.length + (first || chunk.length) > LIMITS.rowBytes)
      throw tooLarge(`A line of ${table}`, 'rowBytes')
    if (first === 0) {
      rest = Buffer.concat([rest, chunk])
      continue
    }
    yield Buffer.concat([rest, chunk.subarray(0, first)])
    for (let start = first, end; start < last; start = end)
      yield chunk.subarray(start, (end = chunk.indexOf(NEWLINE, start + PIECE_BYTES) + 1 || last))
    rest = chunk.subarray(last)
  }
  if (rest.length > 0) yield rest
}

/** Calls `visit` with each line of a piece, as text, and where it starts. Returns the last line's number. */
export function eachLine(
  table: string,
  piece: Buffer,
  line: number,
  visit: (text: string, line: number, start: number) => void,
): number {
  // Most tables are ASCII, where one string serves for all the lines and offsets are the same.
  const ascii = isAscii(piece) ? piece.toString('latin1') : undefined
  const valid = ascii !== undefined || isUtf8(piece)
  for (let start = 0, end = 0; start < piece.length; start = end) {
    end = (ascii?.indexOf('\n', start) ?? piece.indexOf(NEWLINE, start)) + 1 || piece.length
    line++
    if (!valid && !isUtf8(piece.subarray(start, end))) throw badRow(table, line, 'the text is not UTF-8')
    visit(ascii?.slice(start, end) ?? piece.toString('utf8', start, end), line, start)
  }
  return line
}
