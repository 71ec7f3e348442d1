import { readFileSync } from 'node:fs'
import { openPage, screenshot } from '../../support/browser.ts'
import { canvasReady, cardOf, held, sketch, startCanvas } from '../../support/canvas.ts'
import { selectWords, wordy } from '../../support/research.ts'
import { assert, test, until } from '../../support/test.ts'

async function open(t, file, script, options) {
  const host = await startCanvas(t, { script })
  const canvas = await host.canvas(file)
  const page = await openPage(t, canvas.url, options)
  await canvasReady(page)
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' })
  const choose = async (menu, item) => {
    await button(menu).click()
    await page.getByRole('menuitem', { name: item }).click()
  }
  return {
    host,
    canvas,
    page,
    button,
    choose,
    tool: (item) => choose('Research tools', item),
    more: (item) => choose('More for the selection', item),
    pick: (id, modifiers) => cardOf(page, id).locator('h3').click({ modifiers }),
    async read(id) {
      await page.locator('.stage').press('0')
      await cardOf(page, id).getByRole('button', { name: 'Read' }).click()
    },
    /** Waits until the host's copy of the canvas passes, and gives it. */
    saved: (passes) => until(async () => canvas.graph().then((graph) => passes(graph) && graph)),
    /** Asks from the composer, and gives the texts that the model got. */
    async send(question) {
      const count = host.model.requests.length
      await page.getByRole('textbox', { name: 'Ask' }).pressSequentially(`${question}\n`)
      return (await until(() => host.model.requests[count])).messages.map(({ text }) => text)
    },
  }
}

const painted = (page) => page.evaluate(() => [...(CSS.highlights.get('marked') ?? [])].map(String))

async function drag(page, from, dx, dy) {
  await page.mouse.move(from.x, from.y)
  await page.mouse.down()
  await page.mouse.move(from.x + dx, from.y + dy, { steps: 4 })
  await page.mouse.up()
}

test('opening a canvas fetches none of the tools', async (t) => {
  const { page, pick, button } = await open(t, sketch('a>b'))
  assert.equal(await page.evaluate(() => [...document.fonts].length), 0, 'nor the styles of maths')
  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => name.includes('/slots-')))
  assert.equal(await fetched(), false)
  await pick('a')
  await button('Read').first().waitFor()
  await until(fetched)
})

test('words are highlighted where they were selected, sent in each mode, and unmarked again', async (t) => {
  const response = 'Keep the cache **small** and warm. A cold cache costs $n^2$ reads.'
  const { page, button, read, send, saved } = await open(t, sketch('a', { a: { response } }))
  const text = cardOf(page, 'a').locator('.markdown')
  await text.locator('.katex').waitFor()
  await until(() =>
    text.locator('.katex').evaluate((formula) => getComputedStyle(formula).fontFamily.includes('KaTeX')),
  )
  const mark = async (...words) => (await selectWords(text, ...words), button('Highlight').click())
  await mark('cache', 1)
  await mark('cache small')
  await mark('small and warm')
  assert.deepEqual(await painted(page), ['cache small and warm', 'cache'])
  await read('a')
  assert.equal(
    (await send('Tagged'))[1],
    'Keep the [Important] cache **small** and warm [/Important]. A cold [Important] cache [/Important] costs $n^2$ reads.',
  )

  await page.locator('.stage').press('ArrowUp')
  await page.getByRole('radio', { name: /Highlights only/ }).click()
  await screenshot(page, 'research-highlights')
  assert.equal((await send('Only'))[1], 'cache small and warm\n\ncache')
  await page.locator('.stage').press('ArrowUp')
  await page.getByRole('radio', { name: /All of it/ }).click()
  assert.equal((await send('All'))[1], response)

  await page.locator('.stage').press('ArrowUp')
  await selectWords(page.locator('.panel .markdown'), 'warm')
  await page.locator('.passage-bar').getByRole('button', { name: 'Remove highlight' }).click()
  await page.locator('.panel .markdown .katex').selectText()
  await button('Highlight').click()
  await saved(
    (graph) =>
      graph
        .node('a')
        .highlights.map((one) => one.text)
        .join() === 'cache,$n^2$',
  )
  await button('Undo').click()
  await saved((graph) => graph.node('a').highlights.length === 1)
})

test('an @ picks a node, which is quoted for as long as its label stands', async (t) => {
  const { page, pick, send, button, saved } = await open(
    t,
    sketch('a b c', { b: { question: 'Budget plan' }, c: { question: 'Budget risks' } }),
  )
  await pick('a')
  const field = page.getByRole('textbox', { name: 'Ask' })
  const offers = page.getByRole('listbox').getByRole('option')
  await field.pressSequentially('Weigh @bud')
  await offers.nth(1).waitFor()
  await screenshot(page, 'research-mentions')
  await field.press('ArrowDown')
  await field.press('Enter')
  await field.pressSequentially('@risk')
  await offers.click()
  assert.equal(await field.inputValue(), 'Weigh @[Budget plan] @[Budget risks] ')
  await button('Remove Budget risks').click()
  await field.press('End')
  assert.deepEqual(await send('for me@home'), [
    '[Reference]\nQ: Budget plan\nA: A b',
    'Q a',
    'A a',
    'Weigh @[Budget plan] for me@home',
  ])
  const graph = await saved(({ wires }) => wires.size === 2)
  assert.deepEqual(
    [...graph.wires.values()].map(({ source, kind }) => `${source} ${kind}`),
    ['a solid', 'b reference'],
  )
})

test('a question about several selected nodes is wired from all of them', async (t) => {
  const { pick, send } = await open(t, sketch('a>b c'))
  await pick('b')
  await pick('c', ['Shift'])
  assert.deepEqual(await send('Both?'), ['Q a', 'A a', 'Q b', 'A b', 'Q c', 'A c', 'Both?'])
})

test('highlights are woven into a passage whose citations lead back, and wrong ones are flagged', async (t) => {
  const file = sketch('a b', {
    a: {
      response: 'Salt early. Rest the dough.',
      highlights: [{ text: 'Salt early.' }, { text: 'Rest the dough.' }],
    },
    b: { response: 'Bake it hot.', highlights: [{ text: 'Bake it hot.' }] },
  })
  const { host, page, tool, button } = await open(t, file, () => 'Bake hot [2], as is known [7].')
  await tool('Highlights and weave')
  await page.getByRole('checkbox', { name: 'Rest the dough.' }).uncheck()
  await screenshot(page, 'research-weave')
  await button('Weave 2 into a passage').click()
  await page.locator('.card .citation').waitFor()
  assert.match(
    host.model.requests[0].prompt,
    /\[1\] “Salt early\.” \(Q a\)\n\n\[2\] “Bake it hot\.” \(Q b\)$/,
  )
  await page.locator('.selection-bar').getByRole('button', { name: 'Read' }).click()
  assert.match(
    await page.getByRole('region', { name: 'Sources' }).innerText(),
    /cites \[7\][^]*Q a\s+not cited/,
  )
  await screenshot(page, 'research-woven')
  await page.locator('.panel .citation').click()
  await page.locator('.card.chosen[data-node=b]').waitFor()
})

test('condensing shows the saving, builds a shorter copy beside the original, and is one undo', async (t) => {
  const file = sketch(
    'a>b>c>d>e>f>g',
    wordy('abcdefg', { b: { highlights: [{ text: 'Finding b holds.' }] } }),
  )
  const { page, tool, button, send, saved } = await open(t, file, () => 'Four findings hold.')
  await tool('Condense')
  assert.match(
    await page.getByRole('dialog').innerText(),
    /Q a → Q d\s+4 turns[^]*about 1,\d+ tokens shorter[^]*1 model call to Scripted/,
  )
  await screenshot(page, 'research-condense')
  await button('Build the shorter copy').click()
  await saved(({ nodes }) => [...nodes.values()].some(({ brief, versions }) => brief && !versions[0].status))
  await screenshot(page, 'research-condensed')
  const texts = await send('Next')
  assert.equal(texts.length, 9)
  assert.equal(texts[1], 'Four findings hold.\n\n[Important] Finding b holds. [/Important]')
  await button('Undo').click()
  await button('Undo').click()
  await saved(({ nodes }) => nodes.size === 7)
})

test('merge and replace puts one summary in the place of a selection', async (t) => {
  const { page, pick, more, button, saved } = await open(t, sketch('a>b a>c'), () => 'Both.')
  await pick('b')
  await pick('c', ['Shift'])
  await more('Merge and replace')
  await button('Replace 2 nodes').click()
  await page.locator('.card', { hasText: 'Both.' }).getByRole('button', { name: 'Read' }).click()
  await page.getByText('The original text').click()
  assert.match(await page.getByRole('region', { name: 'Sources' }).innerText(), /A b[^]*A c/)
  await saved(({ nodes, wires }) => nodes.size === 2 && wires.size === 1)
})

test('summaries are priced first, made on request, and drawn when zoomed out', async (t) => {
  const { reply, release } = held([], 'decision: Keep the small cache')
  const { host, page, tool, button } = await open(t, sketch('a>b c', wordy('abc')), reply)
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype
    window.drawn = ''
    CanvasRenderingContext2D.prototype.fillText = function (...given) {
      window.drawn += given[0]
      fillText.apply(this, given)
    }
  })
  for (let step = 0; step < 4; step++) await page.keyboard.press('-')
  await tool('Summarise')
  assert.match(
    await page.getByRole('dialog').innerText(),
    /3 model calls to Scripted, sending about 1,\d+ tokens/,
  )
  await screenshot(page, 'research-summaries')
  assert.equal(host.model.requests.length, 0)
  await button('Summarise 3 nodes').click()
  await page.getByText('Summarising: 0 of 3').waitFor()
  release()
  await page.getByText('Summarised 3 nodes.').waitFor()
  await page.waitForFunction(() => window.drawn.includes('✓ Keep the small cache'))
  await screenshot(page, 'research-plaques')
})

test('cards are aligned, framed, moved with the frame, and duplicated with it', async (t) => {
  const file = sketch('a>b')
  file.nodes[1].position.x = 140
  const { page, pick, choose, button, saved } = await open(t, file)
  await pick('a')
  await pick('b', ['Shift'])
  await choose('Arrange', 'Stack in a column')
  await saved((graph) => graph.node('b').x === 0)
  await choose('Arrange', 'Put in a frame')
  await page.getByRole('textbox', { name: 'Name the frame' }).fill('Plans')
  await page.keyboard.press('Enter')
  await button('Green').click()
  const frameIn = ({ nodes }) => [...nodes.values()].find(({ kind }) => kind === 'frame')
  const { width } = frameIn(await saved((graph) => frameIn(graph)?.frameColor === 'green'))

  const corner = await page.getByTitle('Drag to resize').boundingBox()
  await drag(page, { x: corner.x + 8, y: corner.y + 8 }, 120, 20)
  await saved((graph) => frameIn(graph).width > width + 100)
  const card = await cardOf(page, 'a').boundingBox()
  await drag(page, { x: card.x + 20, y: card.y - 50 }, -100, 50)
  await saved(
    (graph) => graph.node('a').x === -100 && graph.node('b').x === -100 && frameIn(graph).x === -140,
  )
  await screenshot(page, 'research-frame')
  await button(/^4 messages/).waitFor()
  await page.keyboard.press('Control+d')
  await saved(({ nodes, wires }) => nodes.size === 6 && wires.size === 2)
})

test('the path to the root is gold, and the tokens tab shows and trims what it weighs', async (t) => {
  const attachments = [
    { id: 't', name: 'bash', type: 'text/plain', call: 'ls', content: 'file '.repeat(800) },
  ]
  const { page, read, button, more } = await open(t, sketch('a>b>c a>x', wordy('ab', { b: { attachments } })))
  const gold = () =>
    page.locator('.stage > canvas').evaluate((canvas) => {
      const pixels = new Uint32Array(
        canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      )
      return pixels.includes(0xff1ba2e0)
    })
  assert.equal(await gold(), false)
  await read('c')
  await until(gold)
  await page.getByRole('tab', { name: 'Tokens' }).click()
  const [sent, rows] = [page.getByRole('region', { name: 'Sent' }), page.locator('.shares .link')]
  assert.match(await sent.innerText(), /Tool calls and results\s+1,008\s+5\d%/)
  assert.deepEqual(await rows.allInnerTexts(), ['Q b', 'Q a', 'Q c'])
  await screenshot(page, 'research-tokens')
  await button(/Leave out its files/).click()
  assert.doesNotMatch(await sent.innerText(), /Tool calls/)
  await page.getByRole('radio', { name: 'Path to the root' }).click()
  assert.deepEqual(await rows.allInnerTexts(), ['Q c', 'Q b', 'Q a'])
  await more('Select the path to the root')
  await page.locator('.selection-bar').getByText('3 nodes').waitFor()
})

test('the timeline dims what came later, and saves itself as CSV', async (t) => {
  const on = (day) => ({ createdAt: `2025-03-0${day}T12:00:00Z` })
  const { page, tool, button } = await open(t, sketch('a>b c', { a: on(1), b: on(3), c: on(2) }))
  await tool('Timeline')
  assert.deepEqual(await page.locator('.timeline li span').allInnerTexts(), ['Q a', 'Q c', 'Q b'])
  await page.getByRole('slider').press('ArrowLeft')
  await page.locator('.card.dimmed[data-node=b]').waitFor()
  await page.locator('.card.chosen[data-node=c]').waitFor()
  await screenshot(page, 'research-timeline')
  const [download] = await Promise.all([page.waitForEvent('download'), button('Save as CSV').click()])
  assert.equal(
    readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\n').length,
    4,
  )
  await page.locator('.timeline').getByRole('button', { name: 'Close' }).click()
  await page.locator('.card.dimmed').waitFor({ state: 'detached' })
})

test('a role saved in the library starts a thread, and one from it is set on a node', async (t) => {
  const { host, page, tool, button, send, read, saved } = await open(t, sketch('a'))
  await tool('Role library')
  await page.getByRole('textbox', { name: /Name for a role/ }).fill('Poet')
  await page.getByRole('textbox', { name: 'Role', exact: true }).fill('Answer in verse.')
  await button('Save to the library').click()
  await button('Remove Poet').waitFor()
  await screenshot(page, 'research-roles')
  await page.reload()
  await tool('Role library')
  await button(/^Poet/).click()
  await send('Hello')
  assert.equal(host.model.requests[0].system, 'Answer in verse.')
  await read('a')
  await page.getByRole('tab', { name: 'Settings' }).click()
  await button('Role library…').click()
  await button(/^Teacher/).click()
  await page.getByLabel('Tag').selectOption('Decided')
  await saved(
    (graph) =>
      /newcomer/.test(graph.node('a').role) && graph.node('a').versions[0].summaryType === 'decision',
  )
  await screenshot(page, 'research-settings')
})

test('two versions stand side by side, with their differences, and either can be put to use', async (t) => {
  const responses = ['Use a **large** cache, 很快.', 'Use a **small** cache, 很省.']
  const { page, read, button, saved } = await open(
    t,
    sketch('a', { a: { responses, response: responses[1] } }),
  )
  await read('a')
  await button('Compare versions').click()
  assert.deepEqual(await page.locator('.sides strong').allInnerTexts(), ['large', 'small'])
  await page.getByLabel('Mark the differences').check()
  assert.deepEqual(await page.locator('.sides :is(del, ins)').allInnerTexts(), ['large', '快', 'small', '省'])
  await screenshot(page, 'research-compare')
  await button('Use this one').click()
  await saved((graph) => graph.node('a').current === 'v0')
})

test('a reviewer catches up when asked, and the wiring check removes a needless wire', async (t) => {
  const { host, page, pick, more, tool, button, saved } = await open(t, sketch('a>b>c a~c'), () => 'Weak.')
  await pick('a')
  await more('Add a reviewer')
  await button('Review 2 turns more').click()
  const { system, messages } = await until(() => host.model.requests[1])
  assert.match(system, /You review reasoning/)
  assert.match(messages[0].text, /A a[^]*A c/)
  await tool('Check the wiring')
  await screenshot(page, 'research-wiring')
  await button('Remove the wire').click()
  await page.getByText('Every wire and material').waitFor()
  await saved(({ wires }) => !wires.has('a-c'))
})

test('a node’s context is copied with its return marker', async (t) => {
  const { canvas, page, pick, more, button } = await open(t, sketch('a>b'), undefined, {
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  await pick('b')
  await more('Copy the context')
  await button('Copy').click()
  await page.getByText('Copied.').waitFor()
  const copied = await page.evaluate(() => navigator.clipboard.readText())
  assert.match(copied, new RegExp(`orrery-return ${canvas.id}/[^]*## User\\s+Q a[^]*## Assistant\\s+A b`))
})

const LESSONS = {
  en: { theme: 'light', cut: /Satay sauce[^]*3 messages/, opens: 'Open the example canvas' },
  zh: { theme: 'dark', cut: /沙嗲酱：[^]*3 条消息/, opens: '打开示例画布' },
}
for (const [language, { theme, cut, opens }] of Object.entries(LESSONS)) {
  test(`the empty canvas teaches the rule in ${language}, and opens the example without a model call`, async (t) => {
    const host = await startCanvas(t)
    const page = await openPage(t, `${host.url}/thoughtdag/`, { language, theme })
    await page.getByRole('switch').first().click()
    assert.match(await page.locator('.mini.asked').innerText(), cut)
    await screenshot(page, `research-empty-${language}`)
    await page.getByRole('button', { name: opens }).click()
    await until(async () => (await page.locator('.card').count()) === 6 && (await painted(page)).length === 2)
    await screenshot(page, `research-example-${language}`)
    assert.equal(host.model.requests.length, 0)
    await page.keyboard.press('Control+z')
    await page.getByRole('switch').first().waitFor()
  })
}
