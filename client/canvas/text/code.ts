import hljs from 'highlight.js/lib/common'
import { markdown } from './render.ts'

/** Longer code is shown plain, since colouring it would hold up the page. */
const MAX_COLOURED = 30_000

markdown.set({
  highlight: (code, language) =>
    code.length <= MAX_COLOURED && hljs.getLanguage(language) ? hljs.highlight(code, { language }).value : '',
})
