/** What a person does on the canvas page. */
import { openPage } from './browser.ts'
import { canvasReady, cardOf, startCanvas } from './canvas.ts'

/** A page that shows `file`, on a host whose model answers "answer to <question>" unless a script is given. */
export async function onCanvas(t, file, { script = ({ prompt }) => `answer to ${prompt}`, ...browser } = {}) {
  const host = await startCanvas(t, { script })
  const canvas = await host.canvas(file)
  const page = await openPage(t, canvas.url, { viewport: { width: 1500, height: 1200 }, ...browser })
  page.setDefaultTimeout(20_000)
  await canvasReady(page)
  return { host, canvas, page }
}

export const button = (within, name) => within.getByRole('button', { name, exact: true })

export const choose = (page, node, modifiers = []) =>
  cardOf(page, node)
    .locator('.byline')
    .locator('..')
    .click({ position: { x: 2, y: 12 }, modifiers })

export async function ask(page, question) {
  await page.locator('.composer textarea').fill(question)
  await page.locator('.composer textarea').press('Enter')
}

export async function editAnswer(page, node, text) {
  await button(cardOf(page, node), 'Read').click()
  await button(page, 'Edit the answer').click()
  await page.getByRole('textbox', { name: 'Answer' }).fill(text)
  await button(page, 'Save').click()
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y)
  await page.mouse.down()
  await page.mouse.move(to.x, to.y, { steps: 4 })
  await page.mouse.up()
}

/** Drags the mouse across words in the first paragraph of a card. */
export async function selectWords(page, node, words) {
  const { left, right, y } = await cardOf(page, node)
    .locator('.markdown p')
    .first()
    .evaluate(({ firstChild: text }, wanted) => {
      const [range, start] = [new Range(), text.data.indexOf(wanted)]
      range.setStart(text, start)
      range.setEnd(text, start + wanted.length)
      const box = range.getBoundingClientRect()
      return { left: box.left, right: box.right, y: box.top + box.height / 2 }
    }, words)
  await drag(page, { x: left + 1, y }, { x: right - 1, y })
}
