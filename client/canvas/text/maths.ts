import plugin from '@vscode/markdown-it-katex'
import 'katex/dist/katex.min.css'
import { markdown } from './render.ts'

// The package is CommonJS, so its function may arrive wrapped.
const katex = (plugin as unknown as { default?: unknown }).default ?? plugin

markdown.use(katex as Parameters<typeof markdown.use>[0], {
  throwOnError: false,
  trust: false,
  strict: false,
  maxSize: 20,
})
