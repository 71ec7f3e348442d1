/** Finds operations by keywords or by a whole question, in English or Chinese. */
import MiniSearch from 'minisearch'
import type { Phrase } from '../common/language.ts'
import { hintsFor } from './hints.ts'
import { rowShape, type Entry } from './operation.ts'
import { isHan, phraseOf, termsOf } from './terms.ts'

const MAX_QUERY_LENGTH = 500
/** A lone Chinese character says little, and a pair of English words has been counted once already. */
const TERM_WEIGHTS = { hanCharacter: 0.25, wordPair: 0.6, vague: 0.3, hint: 0.7 }
/** These occur in questions about anything. */
const VAGUE = new Set(
  termsOf('how many, who, all, new, last, week, month, 多少, 什么, 哪里, 最近, 所有, 全部, 怎么, 东西'),
)
/** Added for a whole term of the vocabulary found in the query, in proportion to how much of the query it is. */
const PHRASE_BONUS = { first: 1, other: 0.6 }

const ABOUT_CORPORATION = /corp|\b(our|we|members?)\b|军团|公司|兵团|我们|咱们|团里|成员/i
const ABOUT_SELF = /\b(my|i|mine|character|personal)\b|(?<!帮|给|告诉)我(?!们|想)|自己|角色|个人/i
/** A question about what was done does not ask for it to be done. */
const ASKS_ABOUT = /^(who|which|what|when|where|did|have|has|is|are)\b|哪些|有没有/i
const ASKS_FOR_CHANGE =
  /\b(add|send|write|compose|reply|save|store|import|upload|create|set|change|edit|update|rename|move|promote|mark|delete|remove|trash|kick|boot|invite|open|pull up|accept|decline|respond|rsvp|put|post|waypoint|autopilot|destination|unfriend|cancel|stop|rid|erase|sign|bring|into)\b|[加发写删踢拉设改存建标邀移调挪]|打开|回复|接受|拒绝|报名|导航|航点|导入|命名|解散|更新|任命|取消/i

/** How well an operation suits whom the query is about, and whether it asks to read or to change. */
function leaningOf(query: string): (entry: Entry) => number {
  const [corporation, self, change, about] = [ABOUT_CORPORATION, ABOUT_SELF, ASKS_FOR_CHANGE, ASKS_ABOUT].map(
    (cue) => cue.test(query),
  )
  return ({ path, writes, scopes }) => {
    const ofCorporation = scopes && path.startsWith('/corporation')
    const ofCharacter = path.startsWith('/characters/{')
    const owner = ofCorporation
      ? corporation
        ? 1.15
        : 0.65
      : ofCharacter && self
        ? corporation
          ? 1.1
          : 1.3
        : 1
    return owner * (writes ? (change && !about ? 1.2 : 0.6) : 1)
  }
}

function weightOf(term: string): number {
  if (VAGUE.has(term)) return TERM_WEIGHTS.vague * (term.length === 1 ? TERM_WEIGHTS.hanCharacter : 1)
  if (isHan(term)) return term.length === 1 ? TERM_WEIGHTS.hanCharacter : 1
  return term.includes(' ') ? TERM_WEIGHTS.wordPair : 1
}

const both = ({ en, zh }: Phrase) => `${en}, ${zh}`

/** The fields of the answer, and for a corporation's operation, what players call the same thing of a character. */
function relatedTo(entry: Entry, entries: readonly Entry[]): string {
  const personal = entry.path
    .replace(/^\/corporations\/\{\w+\}\//, '/characters/{character_id}/')
    .replace(/wallets(\/\{division\})?/, 'wallet')
  const twin = entries.find(({ path, method }) => path === personal && method === entry.method)
  return [
    twin && twin !== entry ? both(twin.words) : '',
    ...Object.keys(rowShape(entry)?.properties ?? {}),
  ].join()
}

const phrasesOf = ({ words }: Entry) =>
  [words.en, words.zh]
    .flatMap((list) =>
      list.split(',').map((term, place) => ({
        text: phraseOf(term),
        bonus: place === 0 ? PHRASE_BONUS.first : PHRASE_BONUS.other,
      })),
    )
    .filter(({ text }) => text.trim())

/** Indexes the entries and returns the search: every match, best first. */
export function searchOver(entries: readonly Entry[]): (query: string) => Entry[] {
  const index = new MiniSearch({
    fields: ['words', 'summary', 'route', 'related'],
    tokenize: (text) => [...new Set(termsOf(text))],
    processTerm: (term) => term,
    searchOptions: {
      boost: { words: 1, summary: 0.5, route: 0.3, related: 0.25 },
      boostTerm: weightOf,
      bm25: { k: 1.2, b: 0.2, d: 0.5 },
    },
  })
  index.addAll(
    entries.map((entry, id) => ({
      id,
      words: both(entry.words),
      summary: both(entry.summary),
      route: `${entry.path.replaceAll(/\{\w+\}/g, '')}, ${entry.tag}`,
      related: relatedTo(entry, entries),
    })),
  )
  const phrases: ReturnType<typeof phrasesOf>[] = []

  return (typed) => {
    const query = typed.slice(0, MAX_QUERY_LENGTH)
    const [whole, leaning] = [phraseOf(query), leaningOf(query)]
    const hints = {
      queries: [hintsFor(query)],
      boostTerm: (term: string) => weightOf(term) * TERM_WEIGHTS.hint,
    }
    const exact = index.search({ queries: [query, hints] })
    const found = exact.length > 0 ? exact : index.search(query, { fuzzy: 0.25, prefix: true })
    return found
      .map(({ id, score, queryTerms }) => {
        const covered = (phrases[id] ??= phrasesOf(entries[id]!)).filter(({ text }) => whole.includes(text))
        const bonus = Math.max(0, ...covered.map(({ text, bonus }) => (bonus * text.length) / whole.length))
        // MiniSearch multiplies by the number of terms matched, which favours common words in a long question.
        return {
          entry: entries[id]!,
          score: (score / queryTerms.length) * (1 + bonus) * leaning(entries[id]!),
        }
      })
      .sort((a, b) => b.score - a.score)
      .map(({ entry }) => entry)
  }
}
