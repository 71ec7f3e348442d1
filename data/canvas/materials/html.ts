/** HTML as Markdown. It is parsed into an inert tree: nothing in it runs, and nothing that it names is fetched. */
import domino from '@mixmark-io/domino/lib/index.js'
import { Readability } from '@mozilla/readability'
import Turndown from 'turndown'
import { fenced } from '../../../machines/canvas/materials/stored.ts'

const UNREAD = 'script, style, noscript, template, svg, iframe, object, embed, canvas, select, [hidden]'
/** The widest span that a table cell is given. */
const MAX_SPAN = 50

const isBlank = (text: string | null | undefined) => !text?.trim()
const oneLine = (text: string | null | undefined) => (text ?? '').replaceAll(/\s+/g, ' ').trim()

function converter(base: string | undefined): Turndown {
  const turndown = new Turndown({ headingStyle: 'atx', bulletListMarker: '-', hr: '---' })
  const rule = (filter: Turndown.Filter, write: (content: string, node: HTMLElement) => string) =>
    turndown.addRule(String(filter), { filter, replacement: write })

  rule('img', (_, node) =>
    isBlank(node.getAttribute('alt')) ? '' : `[Picture: ${oneLine(node.getAttribute('alt'))}]`,
  )
  rule('a', (content, node) => {
    const href = node.getAttribute('href') ?? '#'
    const url = href.startsWith('#') ? null : URL.parse(href, base)
    const kept = url && /^https?:$/.test(url.protocol) && !isBlank(content) && !content.trim().includes('\n')
    return kept ? `[${content.trim()}](${url.href.replaceAll('(', '%28').replaceAll(')', '%29')})` : content
  })
  rule('pre', (_, node) => {
    const code = node.textContent.replace(/\n$/, '')
    const classes = `${node.className} ${node.firstElementChild?.className}`
    return `\n\n${fenced(code, /\blang(?:uage)?-([\w+-]+)/.exec(classes)?.[1])}\n\n`
  })
  rule(['del', 's'], (content) => `~~${content}~~`)
  rule('sup', (content) => (/^[-−+]?\w+$/.test(content) ? `^${content}` : content))
  rule(
    (node) => node.localName === 'math',
    (content, node) => {
      const source = node.getAttribute('alttext') ?? node.querySelector('annotation')?.textContent
      return source ? `$${source.trim()}$` : content
    },
  )

  // Every table becomes a Markdown one, headed by its first row. An empty cell keeps its column.
  const cell = (content: string, node: HTMLElement) => {
    const span = Math.min(MAX_SPAN, Math.max(1, Number.parseInt(node.getAttribute('colspan') ?? '') || 1))
    return ` ${oneLine(content).replaceAll('|', '\\|')} ${'|'.repeat(span)}`
  }
  const { blankReplacement } = turndown.options
  Object.assign(turndown.rules, {
    blankRule: {
      replacement: (content: string, node: HTMLElement, options: Turndown.Options) =>
        /^t[dh]$/.test(node.localName) ? cell('', node) : blankReplacement!(content, node, options),
    },
  })
  rule(['th', 'td'], cell)
  rule('tr', (content) => `\n|${content}\n`)
  rule(['thead', 'tbody', 'tfoot'], (content) => content)
  rule('table', (content) => {
    const ruled = content.replace(
      /^\|.*$/m,
      (row) => `${row}\n|${' --- |'.repeat(row.match(/(?<!\\)\|/g)!.length - 1)}`,
    )
    return `\n\n${ruled}\n\n`
  })
  return turndown
}

/** A table that only lays a page out holds other tables or headings. Its cells are read as blocks. */
function unwrapLayout(document: Document): void {
  for (const table of Array.from(document.querySelectorAll('table'))) {
    if (table.getAttribute('role') !== 'presentation' && !table.querySelector('table, h1, h2, h3, pre'))
      continue
    const block = document.createElement('div')
    for (const cell of Array.from(table.rows).flatMap((row) => Array.from(row.cells))) {
      const part = block.appendChild(document.createElement('div'))
      while (cell.firstChild) part.appendChild(cell.firstChild)
    }
    table.replaceWith(block)
  }
}

function markdownOf(document: Document, base?: string): string {
  for (const element of Array.from(document.querySelectorAll(UNREAD))) element.remove()
  unwrapLayout(document)
  return document.body ? converter(base).turndown(document.body) : ''
}

const parse = (html: string) => domino.createDocument(html, true)

/** All of a document's text. */
export const wholeText = (html: string): string => markdownOf(parse(html))

export interface Article {
  readonly title: string
  readonly text: string
  readonly publishedAt?: string
}

/** A page's main text, without its menus and margins. */
export function articleOf(html: string, url: string): Article {
  const document = parse(html)
  const base = URL.parse(document.querySelector('base[href]')?.getAttribute('href') ?? '', url)?.href ?? url
  // Readability resolves links against these.
  Object.defineProperties(document, { baseURI: { value: base }, documentURI: { value: url } })
  const article = new Readability(document, { keepClasses: true }).parse()
  const published = new Date(article?.publishedTime ?? NaN)
  return {
    title: oneLine(article?.title || document.title),
    text: markdownOf(parse(article?.content ?? html), base),
    ...(!Number.isNaN(published.getTime()) && { publishedAt: published.toISOString() }),
  }
}
