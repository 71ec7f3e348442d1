/** Markdown to HTML that is safe to insert: no raw HTML, no script links, and no image fetched unasked. */
import MarkdownIt from 'markdown-it'
import { say } from '../words.ts'

export const markdown = new MarkdownIt({ html: false, linkify: true, breaks: true })
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false })

const { escapeHtml } = markdown.utils

markdown.renderer.rules.image = (tokens, index) => {
  const token = tokens[index]!
  const [source, alt] = [String(token.attrGet('src') ?? ''), escapeHtml(token.content)]
  if (source.startsWith('data:image/')) return `<img src="${escapeHtml(source)}" alt="${alt}">`
  const host = /^https?:/i.test(source) && URL.parse(source)?.host
  if (!host) return `<span class="faint">${alt || escapeHtml(source)}</span>`
  const label = escapeHtml(say('loadImage', { host }))
  return `<button class="remote-image" data-source="${escapeHtml(source)}" title="${alt}">${label}</button>`
}

markdown.renderer.rules.link_open = (tokens, index, options, _env, renderer) => {
  tokens[index]!.attrSet('target', '_blank')
  tokens[index]!.attrSet('rel', 'noopener noreferrer')
  return renderer.renderToken(tokens, index, options)
}
