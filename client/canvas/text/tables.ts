/** Models write `|` unescaped in a cell's formula or code. A table would end the cell there, and drop its last ones. */
import type { MarkdownIt } from 'markdown-it'

/** Stands for such a bar while the blocks are read. */
const HIDDEN = '\ufdd0'
const BAR = /(?<!\\)\|/g
const DELIMITERS = /^(?=.*-)[\s>|:-]+$/
const FORMULA_OR_CODE = /`[^`]+`|\$\$[^$]+\$\$|\$(?!\s)[^$]+(?<!\s)\$|\\\(.{1,2000}?\\\)/g

const cellsIn = (row: string) =>
  row
    .trimEnd()
    .replaceAll(/^[\s>]*\||\|$/g, '')
    .split(BAR).length

/** Only a row that has too many cells is changed, and only if it then has the right number. So prices stay apart. */
function withBarsHidden(source: string): string {
  let columns = Infinity
  const rows = source.split('\n').map((row, at, all) => {
    if (!row.trim()) columns = Infinity
    else if (columns === Infinity && DELIMITERS.test(all[at + 1] ?? '')) columns = cellsIn(all[at + 1]!)
    if (columns === Infinity || cellsIn(row) <= columns) return row
    const mended = row.replace(FORMULA_OR_CODE, (span) => span.replace(BAR, HIDDEN))
    return cellsIn(mended) === columns ? mended : row
  })
  return rows.join('\n')
}

export function barsInCells({ core }: MarkdownIt): void {
  core.ruler.before('block', 'hide bars', (state) => {
    state.src = withBarsHidden(state.src)
  })
  core.ruler.after('block', 'show bars', ({ tokens }) => {
    for (const token of tokens) token.content = token.content.replaceAll(HIDDEN, '|')
  })
}
