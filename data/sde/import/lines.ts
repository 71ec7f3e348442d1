import { isUtf8 } from 'node:buffer'
import { fail } from '../../../machines/sde/failures.ts'
import { LIMITS, tooLarge } from '../../../machines/sde/plan.ts'

const NEWLINE = 10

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
    if (last > first) yield chunk.subarray(first, last)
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
  const valid = isUtf8(piece)
  for (let start = 0, end = 0; start < piece.length; start = end) {
    end = piece.indexOf(NEWLINE, start) + 1 || piece.length
    line++
    if (!valid && !isUtf8(piece.subarray(start, end))) throw badRow(table, line, 'the text is not UTF-8')
    visit(piece.toString('utf8', start, end), line, start)
  }
  return line
}
