/** The research tools in headless Chromium: from a click until the frame that shows its result. */
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { openPage, screenshot } from '../support/browser.ts'
import { canvasReady, startCanvas } from '../support/canvas.ts'
import { scope } from '../support/test.ts'
import { report } from './measure.ts'

const data = process.env.ORRERY_REFERENCE_DATA
if (!data) throw new Error('Set ORRERY_REFERENCE_DATA: the generator of canvases is in ../tools beside it.')

const size = 1000 * Number(process.env.ORRERY_BENCH_SCALE ?? 1)

/** The generated tree, or the same nodes as one thread. Each has a highlight and no summary. */
function generated(t, shape) {
  const path = join(t.folder(), 'canvas.json')
  execFileSync(process.execPath, [join(data, '../tools/make-canvas.mjs'), String(size), path, '--generated'])
  const file = JSON.parse(readFileSync(path, 'utf8'))
  for (const { data: node } of file.nodes)
    Object.assign(node, {
      summaries: [],
      highlightMode: 'tag',
      highlights: [{ text: node.response.slice(0, 40) }],
    })
  if (shape === 'thread') file.edges.forEach((edge, index) => (edge.source = `n${index}`))
  return file
}

async function measure(t, shape) {
  const host = await startCanvas(t)
  const canvas = await host.canvas(generated(t, shape))
  const page = await openPage(t, `${canvas.url}&node=n${size - 1}`)
  await canvasReady(page)

  // Plain selectors, since working out roles takes longer than the tools do.
  const button = (text) => page.locator('button', { hasText: new RegExp(`^${text}`) }).last()
  async function click(what, text) {
    const ms = await button(text).evaluate(async (element) => {
      const start = performance.now()
      element.click()
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))
      return performance.now() - start
    })
    report(`${size.toLocaleString('en')} nodes as a ${shape}: ${what}`, ms, 'ms')
    await screenshot(page, `research-${shape}-${what.replaceAll(' ', '-')}`)
  }
  const openTools = () => page.getByTitle('Research tools').click()

  await button('Tokens').waitFor()
  await openTools()
  await button('Timeline').waitFor()
  await click('token breakdown', 'Tokens')
  await click('timeline', 'Timeline')
  const dialogs = {
    'list highlights': 'Highlights and',
    'price summaries': 'Summarise',
    'check the wiring': 'Check the',
    'scan for runs': 'Condense',
  }
  for (const [what, text] of Object.entries(dialogs)) {
    await page.locator('dialog').evaluateAll((open) => open.forEach((dialog) => dialog.close()))
    await openTools()
    await click(what, text)
  }
  await click('build the condensed copy', 'Build the shorter')
}

for (const shape of ['tree', 'thread']) {
  const t = scope()
  await measure(t, shape).finally(t.close)
}
