/** Builds lib/. With `--types`, also the declarations that a published package carries. */
import { execFileSync } from 'node:child_process'
import { rm } from 'node:fs/promises'
import { buildBrowser } from './build/browser.ts'
import { buildNode } from './build/node.ts'
import { writeNotices } from './build/notices.ts'
import { copyPdfJs } from './build/pdf.ts'

await rm('lib', { recursive: true, force: true })
const builds = await Promise.all([buildNode(), buildBrowser()])
await copyPdfJs()
writeNotices(builds.flat())

if (process.argv.includes('--types')) {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'scripts/build/tsconfig.json'], {
    stdio: 'inherit',
  })
}
