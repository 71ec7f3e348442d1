/** Separates what a person asks for from what they paste, quote or rule out. */

/** Characters read from each end of a long message. A request stands before or after a paste. */
export const END_LENGTH = 1500

export interface Prose {
  /** The person's own sentences. Quotations, addresses and file names are `_quote`, `_url` and `_file`. */
  readonly said: string
  /** `said` without the clauses that it negates. */
  readonly asked: string
  /** Whether code, a log or a stack trace was left out. */
  readonly pasted: boolean
  /** The length of the longest list of short items, in a sentence or one a line. */
  readonly items: number
}

const FENCED = /```[^]*?(?:```|$)/g
const MACHINE_LINE =
  /^\s*(?:at \S+.*[:(]|file "|traceback|[\w.]*(?:error|exception|warning)(?:\[\w+\])?:|\[?\d{4}-\d\d-\d\d[ t]\d|\[?(?:info|warn|debug|error)\]|npm err|[$>] |@@|[{}]|(?:def|class|for|if|while) .*:$)|[{}]\s*$|\);\s*$/
const QUOTED =
  /"[^"\n]{1,200}"|“[^”\n]{1,200}”|「[^」\n]{1,200}」|《[^》\n]{1,80}》|`[^`\n]{1,200}`|(?<![a-z\d])'[^'\n]{1,120}'(?![a-z])/g
const FORM_NAME = /^.(?:ptc|native|run_code).$/
const ASCII_RUN = /[\w~./*:@%=&?#-]{4,}/g
const NEGATED =
  /\b(?:(?:don'?t|do not|never)(?! (?:forget|miss|skip|know|understand|stop|remember|get))|no need|needn'?t|instead of|rather than|not (?:asking|all|every|each|the (?:whole|entire|rest|other)|in|a|for)|forget(?<!(?:not|n'?t) forget)|no (?:batch|bulk|loop|script))\b[^,.;:!?\n—]{0,80}?(?=[,.;:!?\n—]|$| (?:just|but|only) )|(?:(?<!要)不要|不用|不必|不需要|无需|没必要|(?<!是)不是|(?<![分类级区识性特个告差])别(?![人的名处]))(?![忘漏])[^,.;:!?\n。只 ]{0,30}/g
const BULLET = /^\s*(?:[-*•]|\d+[.)、])\s*/

/** Both ends of a message in lower case, with full-width letters and punctuation as ASCII. */
export function ends(text: string): string {
  const read = text.length > 2 * END_LENGTH ? join(text.slice(0, END_LENGTH), text.slice(-END_LENGTH)) : text
  return read.normalize('NFKC').toLowerCase().replaceAll(/[‘’]/g, "'").replaceAll(/\r\n?/g, '\n')
}

/** A code fence that is cut open is closed again, so that it hides nothing at the other end. */
function join(head: string, tail: string): string {
  const fence = (part: string) => (part.split('```').length % 2 === 0 ? '```' : '')
  return `${head}${fence(head)}\n${fence(tail)}${tail}`
}

function placeholder(run: string): string {
  if (run.includes('://')) return ' _url '
  if (run.includes('*.')) return ' _glob '
  if (/\w@\w/.test(run)) return ' _email '
  if (/\w\.(?:csv|tsv|xlsx?|jsonl|parquet|log)\b/.test(run)) return ' _table '
  if (/\w\w\.[a-z]{1,5}\b/.test(run)) return ' _file '
  return /^[~.]*\/\w|\w\/$/.test(run) ? ' _path ' : run
}

function longestList(text: string): number {
  let [longest, run] = [0, 0]
  for (const line of text.split('\n')) {
    const item = line.replace(BULLET, '').trim()
    run = item && /^(?:[!-~]+|\S{1,6})$/.test(item) ? run + 1 : 0
    let inline = 0
    for (const part of line.split(/[,、;]| and |[和及]/)) {
      if (!part.trim()) continue
      // The first and last items are joined to the rest of their sentence.
      inline = /^(?:[!-~]+(?: [!-~]+)?|\S{1,5})[.。]?$/.test(part.trim()) ? inline + 1 : 0
      longest = Math.max(longest, inline + 1)
    }
    longest = Math.max(longest, run)
  }
  return longest
}

/** Reads the output of `ends`. */
export function proseOf(text: string): Prose {
  const lines = text.replaceAll(FENCED, '\n').split('\n')
  const own = lines.filter((line) => !MACHINE_LINE.test(line) || /[\u4e00-\u9fff]{4}/.test(line))
  const plain = own
    .join('\n')
    .replaceAll(QUOTED, (quote) => (FORM_NAME.test(quote) ? quote.slice(1, -1) : ' _quote '))
    .replaceAll(ASCII_RUN, placeholder)
  const said = plain.replaceAll(/[^\S\n]+/g, ' ').trim()
  return {
    said,
    asked: said.replaceAll(NEGATED, ' _not ').trim(),
    pasted: own.length < lines.length || text.includes('```'),
    items: longestList(said),
  }
}
