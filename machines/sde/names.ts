/**
 * Name search. The names of one language are one string with a line for each row, so that a search is a
 * substring scan and loading the index builds no objects.
 */
import { distance } from 'fastest-levenshtein'
import type { GameLanguage } from './static-data.ts'

const ROMAN = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix']
const MAX_CORRECTIONS = 4

export const roman = (count: number): string =>
  ('x'.repeat(Math.floor(count / 10)) + ROMAN[count % 10]).toUpperCase()

/** Removes the differences that a person does not mean: case, width, and the kind of quote, dash or space. */
export const fold = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[‘’“”"]/g, "'")
    .replaceAll(/[‐–—]/g, '-')
    .replaceAll(/[ \t\r]{2,}|[\t\r]/g, ' ')

const foldQuery = (text: string) => fold(text.slice(0, 300).replaceAll('\n', ' ')).trim()

export const wordsOf = (folded: string): string[] => folded.match(/[\p{L}\p{N}]+/gu) ?? []

/** One text for each row, joined by line breaks. */
export class Lines {
  readonly text: string
  readonly #starts: number[] = [0]

  constructor(text: string) {
    this.text = text
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) this.#starts.push(end + 1)
    this.#starts.push(text.length + 1)
  }

  at(row: number): string {
    return this.text.slice(this.#starts[row] ?? Infinity, this.#starts[row + 1]! - 1)
  }

  /** Visits each row that contains `part`, once. */
  scan(part: string, visit: (row: number, line: string) => void): void {
    const starts = this.#starts
    let row = 0
    for (let at = this.text.indexOf(part); at >= 0; at = this.text.indexOf(part, starts[row + 1])) {
      for (let high = starts.length - 1; high - row > 1;) {
        const middle = (row + high) >>> 1
        if (starts[middle]! <= at) row = middle
        else high = middle
      }
      visit(row, this.at(row))
    }
  }

  #exact: Map<string, number[]> | undefined
  #asked = 0

  /** The rows that are exactly `line`. A table is built once enough has been asked to repay it. */
  rowsEqualTo(line: string): readonly number[] {
    if (!this.#exact && this.#asked++ < 16) {
      const rows: number[] = []
      this.scan(line, (row, found) => found === line && rows.push(row))
      return rows
    }
    if (!this.#exact) {
      this.#exact = new Map()
      for (let row = 0; row < this.#starts.length - 1; row++) {
        const text = this.at(row)
        if (text && !this.#exact.get(text)?.push(row)) this.#exact.set(text, [row])
      }
    }
    return this.#exact.get(line) ?? []
  }
}

export interface Names {
  /** The folded names, for each field searched. A line is empty where the name is the English one. */
  folded(language: GameLanguage): readonly Lines[]
  /** The distinct words of the English names. */
  words(): readonly string[]
  published(row: number): boolean
}

/** The languages that write in the script of `text`. */
function languagesFor(text: string): GameLanguage[] {
  if (/\p{Script=Hangul}/u.test(text)) return ['ko']
  if (/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text)) return ['ja']
  if (/\p{Script=Han}/u.test(text)) return ['zh', 'ja', 'en']
  return /\p{Script=Cyrillic}/u.test(text) ? ['ru', 'en'] : ['en', 'de', 'es', 'fr', 'ru', 'zh']
}

/** The rows with exactly this name, published ones first. The first language that has it decides. */
export function rowsNamed(names: Names, name: string): number[] {
  const wanted = foldQuery(name)
  for (const language of wanted ? languagesFor(wanted) : []) {
    const rows = names.folded(language).flatMap((lines) => lines.rowsEqualTo(wanted))
    if (rows.length > 0) return rows.sort((a, b) => +names.published(b) - +names.published(a))
  }
  return []
}

/** How well a name fits, best first. */
export const FITS = ['exact', 'prefix', 'word', 'part', 'words'] as const
export type Fit = (typeof FITS)[number]

export interface Found {
  /** Best first. */
  readonly rows: number[]
  /** How well each of `rows` fits. */
  readonly fits: Fit[]
  /** Whether nothing matched until a typing error was allowed for. */
  readonly approximate: boolean
}

interface Query {
  readonly phrase: string
  readonly parts: readonly string[]
}

const queryOf = (phrase: string): Query => ({ phrase, parts: wordsOf(phrase) })

function fitOf(name: string, { phrase, parts }: Query): number {
  const at = name.indexOf(phrase)
  if (at === 0) return name.length === phrase.length ? 0 : 1
  if (at > 0) return name.includes(` ${phrase}`) ? 2 : 3
  // A short word such as "i" or "s" says something only as a whole word.
  const has = (part: string) =>
    name.includes(part) && (!/^\w\w?$/.test(part) || new RegExp(`\\b${part}\\b`).test(name))
  return parts.length > 0 && parts.every(has) ? 4 : -1
}

const ROWS = 2 ** 26
const LENGTHS = 2 ** 10

/** Exact names first; then published before unpublished, the better fit, the shorter name, the lower row. */
function rank(names: Names, queries: readonly Query[], approximate: boolean): Found {
  const scores: number[] = []
  for (const query of queries) {
    const anchor = query.parts.reduce((a, b) => (b.length > a.length ? b : a), '') || query.phrase
    for (const lines of languagesFor(query.phrase).flatMap((language) => names.folded(language)))
      lines.scan(anchor, (row, name) => {
        const fit = fitOf(name, query)
        const grade = (fit === 0 ? 0 : 16) + (names.published(row) ? 0 : 8) + fit
        if (fit >= 0) scores.push((grade * LENGTHS + Math.min(name.length, LENGTHS - 1)) * ROWS + row)
      })
  }
  const found: Found = { rows: [], fits: [], approximate }
  const seen = new Set<number>()
  for (const score of Float64Array.from(scores).sort()) {
    const row = score % ROWS
    if (seen.size === seen.add(row).size) continue
    found.rows.push(row)
    found.fits.push(FITS[Math.floor(score / ROWS / LENGTHS) % 8]!)
  }
  return found
}

/** The known words nearest to a word that is in no name. */
function corrections(word: string, known: readonly string[]): string[] {
  let allowed = word.length < 3 ? 0 : word.length < 5 ? 1 : 2
  let nearest: string[] = []
  for (const candidate of known) {
    if (Math.abs(candidate.length - word.length) > allowed) continue
    // One of the first two letters has to survive, which spares most of the comparisons.
    if (
      candidate[0] !== word[0] &&
      candidate[1] !== word[1] &&
      candidate[1] !== word[0] &&
      candidate[0] !== word[1]
    )
      continue
    const edits = distance(word, candidate)
    if (edits < allowed) [allowed, nearest] = [edits, []]
    if (edits === allowed) nearest.push(candidate)
  }
  return nearest
}

function respellings(names: Names, phrase: string): string[] {
  let phrases = [phrase]
  for (const word of new Set(wordsOf(phrase).slice(0, 10))) {
    const whole = new RegExp(`(?<![\\p{L}\\p{N}])${word}(?![\\p{L}\\p{N}])`, 'gu')
    const options = corrections(word, names.words())
    if (options.length > 0)
      phrases = phrases.flatMap((text) => options.map((option) => text.replace(whole, option)))
    phrases.splice(MAX_CORRECTIONS)
  }
  return phrases.filter((text) => text !== phrase)
}

/** "damage control 2" also stands for "damage control ii". */
function withNumerals(phrase: string): string[] {
  const written = phrase.replace(/(?: |(?<=\p{Script=Han}))([1-9])(?= |$)/u, (_, digit) => ` ${ROMAN[digit]}`)
  return written === phrase ? [phrase] : [phrase, written]
}

export function searchNames(names: Names, text: string): Found {
  const phrase = foldQuery(text)
  const found = rank(names, phrase ? withNumerals(phrase).map(queryOf) : [], false)
  if (found.rows.length > 0 || !phrase) return found
  if (!/\p{Script=Han}/u.test(phrase))
    return rank(names, respellings(names, phrase).flatMap(withNumerals).map(queryOf), true)

  // Chinese has no spaces, so each character counts as a word; failing that, one of them may be wrong.
  const parts = phrase.match(/\p{Script=Han}|[a-z\d]+/gu)!
  const loose = rank(names, [{ phrase, parts }], false)
  if (loose.rows.length > 0 || parts.length < 3 || parts.length > 16) return loose
  const shortened = parts.map((_, index) => ({ phrase, parts: parts.toSpliced(index, 1) }))
  return rank(names, shortened, true)
}
