/** What follows `/why`: a name, which may have spaces, and the options of `orrery why` on either side of it. */
import { fail } from '../../machines/common/failure.ts'
import { MAX_LIMIT, type FileQuery } from '../../machines/why/answers.ts'

const INCLUDE_READ = /(?<!\S)--include-read(?!\S)/
const LIMIT = /(?<!\S)--limit(?:(?:=|\s+)(\S*)|$)/

export function queryOf(input: string): FileQuery {
  const path = input.replace(INCLUDE_READ, '').replace(LIMIT, '')
  const given = LIMIT.exec(input)
  const limit = given ? Number(given[1]) : undefined
  if (limit !== undefined && !(Number.isInteger(limit) && limit >= 1 && limit <= MAX_LIMIT))
    throw fail('input.invalid', { problems: `--limit: expected a whole number from 1 to ${MAX_LIMIT}` })
  return { path, includeRead: INCLUDE_READ.test(input), limit }
}
