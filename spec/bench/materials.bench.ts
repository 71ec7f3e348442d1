/** Materials through HTTP and the browser, on generated documents. The text that comes out is checked too. */
import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { openPage } from '../support/browser.ts'
import { canvasReady } from '../support/canvas.ts'
import { claudeTurn, frame, jsonl, write } from '../support/logs.ts'
import { button } from '../support/canvas-page.ts'
import { downloaded } from '../support/materials-page.ts'
import {
  claudeChat,
  docxOf,
  paragraph,
  pdfOf,
  pngOf,
  serveSite,
  startMaterials,
} from '../support/materials.ts'
import { scope } from '../support/test.ts'
import { medianMs, report, timed } from './measure.ts'

const scale = Number(process.env.ORRERY_BENCH_SCALE ?? 1)
const t = scope()
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const line = (index) => `Line ${index}: the sea, slowly and unevenly, follows the Moon round.`
const prose = (index) => many(8, (part) => line(index + part)).join(' ')
const html = `<title>Tides</title><article>${many(300 * scale, (index) => `<p>${prose(index)} <a href="/${index}">more</a>`).join('')}`

const site = await serveSite(t, { '/': html })
const host = await startMaterials(t, { config: { linkHosts: [site.host] } })
const canvas = await host.canvas()

async function measure(what, work) {
  const stalls = monitorEventLoopDelay({ resolution: 5 })
  stalls.enable()
  const { value, wall, cpu } = await timed(work)
  report(what, wall, 'ms')
  report('  CPU of the host', cpu, 'ms')
  report('  longest stall of the host', stalls.max / 1e6, 'ms')
  stalls.disable()
  return value
}

const documents = [
  ['first.pdf', 'one page, with the reader cold', pdfOf([['Tides']])],
  [
    'book.pdf',
    `${100 * scale} pages`,
    pdfOf(many(100 * scale, (page) => many(36, (index) => line(page + index)))),
  ],
  [
    'report.docx',
    `${500 * scale} paragraphs`,
    docxOf(...many(500 * scale, (index) => paragraph(prose(index)))),
  ],
  ['page.html', `${300 * scale} paragraphs`, html],
  ['notes.txt', `${0.5 * scale} MB`, many(8000 * scale, line).join('\n')],
  ['heavy.png', `${5 * scale} MB`, Buffer.concat([pngOf(8, 8), randomBytes(5e6 * scale)])],
]
const rename = (run) => canvas.edit([{ type: 'canvas.set', set: { name: `Run ${run}` } }])
report('Edit on a canvas with no materials', await medianMs(21, rename), 'ms')
const added = []
for (const [name, size, bytes] of documents)
  added.push(await measure(`Add ${name}, ${size}`, () => host.add(canvas, name, bytes)))
report('Edit on the canvas with all of them', await medianMs(21, rename), 'ms')
report('What a page loads of that canvas', JSON.stringify(await host.api(canvas.path)).length / 1000, 'kB')

await measure('Ask with the PDF wired in', () => canvas.ask('Why?', [added[1]]))
assert.ok(host.model.requests[0].messages[0].text.endsWith(line(100 * scale + 34)))
const file = await measure('Export that canvas', async () =>
  (await host.request(`${canvas.path}/export`)).bytes(),
)
await measure(`Import it again, ${Math.round(file.length / 1e6)} MB`, () => host.api('canvases', file))
const { text } = await measure('Snapshot of that HTML page', () => host.api('fetch-url', { url: site.url }))
assert.ok(text.includes(prose(300 * scale - 1)))

let after
const turns = many(
  300 * scale,
  (index) =>
    (after = claudeTurn({ question: line(index), answer: prose(index), edit: `/a/${index}`, after })),
)
const log = frame(jsonl(turns.flat()))
const placed = await measure(`Drop a log of ${turns.length} turns`, () =>
  host.api('materials/logs?name=a.zst', log),
)
assert.equal(placed.added, turns.length)

const page = await openPage(t, `${canvas.url}&node=${added[1]}`)
await canvasReady(page)
const inBrowser = async (what, work) => report(what, (await timed(work)).wall, 'ms')
await inBrowser('Browser: open the reader to its first page', async () => {
  await button(page.locator('.panel'), 'Open in the reader').click()
  await page.locator('.pdf-page canvas').first().waitFor()
})
await page.goto((await host.canvas(placed.canvas)).url)
await canvasReady(page)
for (const format of ['Web page', 'PNG']) {
  await page.locator('.toolbar .to-left > button').last().click()
  await page.getByText('Export a picture or a page…').click()
  await page.getByRole('radio', { name: format }).check()
  await inBrowser(`Browser: export ${turns.length} nodes as ${format}`, () =>
    downloaded(page, () => button(page, 'Export').click()),
  )
}
const chats = many(100 * scale, (index) => claudeChat(`Chat ${index}`, ...many(40, prose)))
const exported = write(join(t.folder(), 'conversations.json'), JSON.stringify(chats))
const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Add files').click()])
await inBrowser(`Browser: list an export of ${chats.length} conversations`, async () => {
  await chooser.setFiles(exported)
  await page.getByLabel(`All ${chats.length}`).waitFor()
})
await t.close()
