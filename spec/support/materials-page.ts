/** What a person does with materials in the browser. */
import { readFileSync } from 'node:fs'
import { openPage } from './browser.ts'
import { canvasReady } from './canvas.ts'
import { startMaterials } from './materials.ts'

export async function openMaterials(t, { file, look, ...options } = {}) {
  const host = await startMaterials(t, options)
  const canvas = await host.canvas(file)
  const page = await openPage(t, canvas.url, look)
  await canvasReady(page)
  return { host, canvas, page }
}

/** Drops or pastes files, each `[name, content, type]`, and texts by their types. */
export function hand(page, how, { files = [], texts = {}, on = '.stage' }) {
  const encoded = files.map(([name, content, type]) => [name, Buffer.from(content).toString('base64'), type])
  return page.locator(on).evaluate(
    (element, [way, list, words]) => {
      const data = new DataTransfer()
      for (const [name, base64, type] of list)
        data.items.add(new File([Uint8Array.fromBase64(base64)], name, { type }))
      for (const [type, text] of Object.entries(words)) data.setData(type, text)
      const { x, y, width, height } = element.getBoundingClientRect()
      const init = { bubbles: true, cancelable: true, clientX: x + width / 4, clientY: y + height / 4 }
      const event =
        way === 'drop'
          ? new DragEvent(way, { ...init, dataTransfer: data })
          : new ClipboardEvent(way, { ...init, clipboardData: data })
      return !element.dispatchEvent(event)
    },
    [how, encoded, texts],
  )
}

export const drop = (page, ...files) => hand(page, 'drop', { files })

export const paste = (page, text, on) => hand(page, 'paste', { texts: { 'text/plain': text }, on })

/** The file that an action downloads. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()])
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) }
}
