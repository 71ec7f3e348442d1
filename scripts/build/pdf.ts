/** Copies PDF.js, with its character maps, fonts, decoders and licences, into lib/pdf for both host and page. */
import { globSync } from 'node:fs'
import { copyFile, mkdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'

const SOURCE = 'node_modules/pdfjs-dist'
const FILES = ['LICENSE', 'legacy/build/pdf{,.worker}.min.mjs', '{cmaps,standard_fonts}/*', 'wasm/*']

export async function copyPdfJs(): Promise<void> {
  await mkdir('lib/pdf', { recursive: true })
  // The engine that runs a PDF's own scripts is left behind.
  const files = globSync(FILES, { cwd: SOURCE }).filter((path) => !/quickjs/i.test(path))
  const nameOf = (path: string) =>
    basename(path) === 'LICENSE' && path !== 'LICENSE'
      ? `LICENSE_${dirname(path)}`
      : basename(path).replace('.min.', '.')
  await Promise.all(files.map((path) => copyFile(join(SOURCE, path), join('lib/pdf', nameOf(path)))))
}
