/** Text as models write it, and as people select and type it. */
import { screenshot } from '../../support/browser.ts'
import { cardOf, sketch } from '../../support/canvas.ts'
import { ask, button, onCanvas } from '../../support/canvas-page.ts'
import { assert, test, until } from '../../support/test.ts'

test('bold holds beside Chinese punctuation, a table cell breaks its line, and spaced TeX is maths', async (t) => {
  const response = [
    '**注意：**这是重点。所谓**“写前日志”**就是先写日志，2 * 3 * 4 不变。',
    '| a |\n| - |\n| one<br>two `<br>` |',
    'Then $ x^2 $ costs $ 5 or $ 6, in my_price $ 7.',
  ].join('\n\n')
  const { page } = await onCanvas(t, sketch('a', { a: { response } }))
  const text = cardOf(page, 'a').locator('.markdown')
  await text.locator('.katex').waitFor()
  assert.deepEqual(await text.locator('strong, em').allTextContents(), ['注意：', '“写前日志”'])
  assert.equal(await text.locator('td').innerText(), 'one\ntwo <br>')
  assert.deepEqual(await text.locator('annotation').allTextContents(), ['x^2'])
})

test('a bar in a formula or in code does not end its table cell, and one between prices does', async (t) => {
  const response = [
    '| $|x|$ | Meaning |\n|---|---|\n| $P(A|B)$ | given |\n| `a || b` | either |\n|$5|6$|',
    '```\n| a |\n| - |\n| `x|y` |\n```',
  ].join('\n\n')
  const { page } = await onCanvas(t, sketch('a', { a: { response } }))
  const text = cardOf(page, 'a').locator('.markdown')
  await text.locator('.katex').first().waitFor()
  assert.deepEqual(await text.locator('table annotation').allTextContents(), ['|x|', 'P(A|B)'])
  assert.deepEqual((await text.locator('td').allTextContents()).slice(1), [
    'given',
    'a || b',
    'either',
    '$5',
    '6$',
  ])
  assert.match(await text.locator('pre').textContent(), /`x\|y`/)
})

test('a formula in a selected passage reaches the model as its source', async (t) => {
  const { page, host } = await onCanvas(t, sketch('a', { a: { response: 'Since $E=mc^2$ holds, **go**.' } }))
  await page.locator('.katex').waitFor()
  await cardOf(page, 'a').locator('.markdown p').selectText()
  await button(page, 'Explore').click()
  await ask(page, 'Why?')
  const { messages } = await until(() => host.model.requests[0])
  assert.match(messages.at(-2).text, /passage\]\nSince \$E=mc\^2\$ holds, go\.$/)
})

test('a role or summary that is being typed is kept when another card is clicked', async (t) => {
  const { page, canvas } = await onCanvas(t, sketch('a>b'))
  await button(cardOf(page, 'a'), 'Read').click()
  await page.getByRole('tab', { name: 'Settings' }).click()
  await page.getByRole('textbox', { name: 'Role' }).fill('Be brief.')
  await cardOf(page, 'b').locator('h3').click()
  await page.getByLabel('Summary when zoomed out').fill('In short')
  await cardOf(page, 'a').locator('.markdown').click()
  await until(async () => (await canvas.version('b')).summary === 'In short')
  const graph = await canvas.graph()
  assert.deepEqual([graph.node('a').role, graph.node('b').role], ['Be brief.', undefined])
})

test('in a narrow window the card being read is whole, and so is the change that made it stale', async (t) => {
  const question = '为什么数据库在崩溃之后需要重放日志，检查点间隔又应该如何选择？'
  const viewport = { width: 900, height: 700 }
  const { page, canvas } = await onCanvas(t, sketch('a>b>c', { a: { question } }), {
    viewport,
    language: 'zh',
  })
  await canvas.edit([{ type: 'node.set', id: 'a', set: { archived: true } }])
  const isWhole = (node) => async () => {
    const [card, stage] = [await cardOf(page, node).boundingBox(), await page.locator('.stage').boundingBox()]
    return card && stage.width < viewport.width && card.x >= 0 && card.x + card.width <= stage.width
  }
  await page.goto(`${canvas.url}&node=b`)
  await until(isWhole('b'))
  await button(page.locator('.panel'), '关闭').click()
  await page.getByTitle('实际大小').click()
  await button(page.locator('.selection-bar'), '阅读').click()
  await until(isWhole('b'))

  await screenshot(page, 'canvas-narrow')
  for (const change of [cardOf(page, 'b').locator('.stale-mark span'), page.locator('.stale-notice .link')]) {
    assert.match(await change.textContent(), /…”已归档$/)
    assert.ok(await change.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth))
  }
})
