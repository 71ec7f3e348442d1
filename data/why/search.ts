/** Turns that hold a phrase. The filters name the candidates, and the stored text decides. */
import { FIELDS, type Answer, type Found, type Hit, type PhraseQuery } from '../../machines/why/answers.ts'
import { excerptAround, matcherOf } from '../../machines/why/excerpts.ts'
import { fail } from '../../machines/why/failures.ts'
import { linesAround } from '../../machines/why/secrets.ts'
import type { Filters } from './filters.ts'
import { DEFAULT_LIMIT, VISIBLE, withinLimit, type View } from './view.ts'

const MARGIN = 200

/** SQLite's LIKE ignores the case of ASCII letters only. Here any other letter with two cases matches anything. */
function patternOf(phrase: string): { pattern: string; exact: boolean } {
  const escaped = phrase.replaceAll(/[\\%_]/g, '\\$&')
  const loose = escaped.replaceAll(/(?!\p{ASCII})\p{Changes_When_Casemapped}/gu, '_')
  return { pattern: `%${loose}%`, exact: loose === escaped }
}

export function search(view: View, filters: Filters, query: PhraseQuery): Omit<Found, keyof Answer> {
  const { db } = view
  const phrase = withinLimit(query.phrase).trim().replaceAll('\0', '\ufffd').toWellFormed()
  if (!phrase) throw fail('why.no-phrase')
  const fields = FIELDS[query.in ?? 'all']
  const matcher = matcherOf(phrase)
  const { pattern, exact } = patternOf(phrase)

  const { ids } = db.get<{ ids: string }>(
    `SELECT json_group_array(id ORDER BY at DESC, id DESC) AS ids FROM (
       SELECT turns.id, at, min(age) FROM json_each(?2) AS candidate
       CROSS JOIN turns ON turns.id = candidate.value CROSS JOIN logs ON logs.id = log CROSS JOIN texts ON turn = turns.id
       WHERE ${VISIBLE} AND (${fields.map((field) => `${field} LIKE ?3 ESCAPE '\\'`).join(' OR ')})
       GROUP BY turns.key)`,
    view.folders,
    JSON.stringify(filters.candidates(db, phrase)),
    pattern,
  )!
  const holds = (id: number) => {
    const texts = db.get<Record<string, string>>(`SELECT ${fields.join()} FROM texts WHERE turn = ?`, id)!
    return fields.some((field) => matcher.test(texts[field]!))
  }
  const turns = (JSON.parse(ids) as number[]).filter((id) => exact || holds(id))

  /** Masking a long answer costs more than the search did, so the lines of its first match are tried first. */
  function excerptOf(text: string): string | undefined {
    const at = text.search(matcher)
    if (at < 0) return undefined
    const near = linesAround(text, at - MARGIN, at + phrase.length + MARGIN)
    return excerptAround(view.show(near), matcher) ?? excerptAround(view.show(text), matcher)
  }

  const hits: Hit[] = []
  let masked = 0
  for (const id of turns) {
    if (hits.length >= (query.limit ?? DEFAULT_LIMIT)) break
    const turn = view.turn(id)
    const hit = fields
      .values()
      .map((field) => ({ in: field, excerpt: excerptOf(turn[field])! }))
      .find(({ excerpt }) => excerpt)
    // A match inside a secret is no hit, or the secret could be guessed letter by letter.
    if (hit) hits.push({ ...view.place(turn), ...hit })
    else masked++
  }
  return { total: turns.length - masked, hits }
}
