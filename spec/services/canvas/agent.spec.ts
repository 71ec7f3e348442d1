import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { addNote, connect, removeNodes, rewrite, setNodes } from '../../../machines/canvas/edits.ts'
import { attachmentsOf, versionOf } from '../../../machines/canvas/node.ts'
import { framesOf, held, launchCanvas, sketch, stamp } from '../../support/canvas.ts'
import { pngOf } from '../../support/materials.ts'
import { assert, scope, test, tests, until } from '../../support/test.ts'

const AGENT = { model: 'harness/agent' }
const echo = ({ prompt }) => `answer to ${prompt}`
const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

const shared = scope()
let launched
tests.after(shared.close)

/** One host for the file. Its second model takes images. */
async function hostWith(script = echo) {
  const models = [
    { id: 'deepseek-v4-flash', name: 'Flash' },
    { id: 'eyes', name: 'Eyes', inputModalities: ['text', 'image'] },
  ]
  const host = await (launched ??= launchCanvas(shared, {
    patch: [{ id: 'llm-deepseek', config: { models } }],
  }))
  host.model.script = script
  return host
}

/** A session with these prompts, and its mirror. `nodes` are in the order of the turns. */
async function mirrored(t, host, prompts, cwd = t.folder()) {
  const session = await host.session(cwd)
  for (const prompt of prompts) await host.say(session, prompt)
  const canvas = await host.canvas((await host.api('mirrors', { agent: 'dsh', session })).canvas)
  const log = async () => (await host.request(`sessions/${session}/log`)).text()
  return { cwd, session, canvas, log, nodes: [...(await canvas.graph()).nodes.keys()] }
}

const sent = (host) =>
  host.model.requests
    .at(-1)
    .messages.map(({ text }) => text)
    .join('\n')
const native = (host) =>
  host.model.requests.at(-1).messages.flatMap(({ role, text }) => (role === 'assistant' ? [text] : []))
const sessionOf = async (canvas, node) => {
  const { turn, fault } = await canvas.version(node)
  assert.ok(turn, fault?.en)
  return turn.session
}
const questions = async (canvas) =>
  [...(await canvas.graph()).nodes.values()].map((node) => versionOf(node).question)

test('a question at the tail continues the session, and the mirror does not double it', async (t) => {
  const host = await hostWith()
  const { session, canvas, nodes } = await mirrored(t, host, ['apples', 'bananas'])
  await canvas.watch()
  const first = await canvas.ask('cherries', [nodes[1]], AGENT)
  const second = await canvas.ask('dates', [first], AGENT)

  assert.deepEqual([await sessionOf(canvas, first), await sessionOf(canvas, second)], [session, session])
  assert.deepEqual(native(host), ['answer to apples', 'answer to bananas', 'answer to cherries'])
  assert.equal((await canvas.version(second)).answer, 'answer to dates')

  await host.say(session, 'elderberries')
  await until(async () => (await questions(canvas)).includes('elderberries'))
  assert.deepEqual((await questions(canvas)).sort(), [
    'apples',
    'bananas',
    'cherries',
    'dates',
    'elderberries',
  ])
  const graph = await canvas.graph()
  assert.equal(versionOf(graph.node(graph.outOf(second)[0].target)).question, 'elderberries')
})

test('a question at an earlier turn forks there, and the fork is then continued', async (t) => {
  const host = await hostWith()
  const { session, canvas, nodes, log } = await mirrored(t, host, ['apples', 'bananas'])
  const before = await log()
  const asked = await canvas.ask('cherries', [nodes[0]], AGENT)
  assert.deepEqual(native(host), ['answer to apples'])
  assert.doesNotMatch(sent(host), /bananas/)
  assert.notEqual(await sessionOf(canvas, asked), session)
  assert.equal(await log(), before)
  assert.equal(
    await sessionOf(canvas, await canvas.ask('dates', [asked], AGENT)),
    await sessionOf(canvas, asked),
  )
})

const PRUNINGS = {
  archiving: (_graph, node) => setNodes([node], { archived: true }),
  deleting: (graph, node) => removeNodes(graph, [node], stamp()),
}

for (const [how, prune] of Object.entries(PRUNINGS)) {
  test(`fault 9: ${how} a mirrored turn keeps it from the agent, and leaves the session as it was`, async (t) => {
    const host = await hostWith()
    const { canvas, nodes, log } = await mirrored(t, host, ['apples', 'bananas', 'cherries'])
    const before = await log()
    await canvas.edit(prune(await canvas.graph(), nodes[1]))
    const asked = await canvas.ask('dates', [nodes[2]], AGENT)

    assert.doesNotMatch(JSON.stringify(host.model.requests.at(-1).raw), /bananas/)
    assert.deepEqual(native(host), ['answer to apples'])
    assert.match(sent(host), /answer to apples[^]*answer to cherries[^]*dates/)
    assert.equal(await log(), before)

    const next = await canvas.ask('figs', [asked], AGENT)
    assert.equal(await sessionOf(canvas, next), await sessionOf(canvas, asked))
    assert.doesNotMatch(sent(host), /bananas/)
  })
}

test('fault 9: an edited first answer and a wired note reach the agent', async (t) => {
  const host = await hostWith()
  const { canvas, nodes, log, cwd } = await mirrored(t, host, ['apples', 'bananas'])
  const [before, note] = [await log(), stamp()]
  await canvas.edit([
    ...rewrite((await canvas.graph()).node(nodes[0]), 'they are blue', stamp()),
    ...addNote('mind the frost', { x: 900, y: 0 }, note),
  ])
  await canvas.ask('cherries', [nodes[1], note.id], AGENT)
  assert.doesNotMatch(sent(host), /answer to apples/)
  assert.match(sent(host), /mind the frost[^]*they are blue[^]*answer to bananas[^]*cherries/)
  assert.equal(sent(host).match(/answer to bananas/g).length, 1)
  assert.ok(
    JSON.stringify(host.model.requests.at(-1).raw).includes(cwd),
    'the agent still knows where it works',
  )
  assert.equal(await log(), before)
})

test('a note that a turn was given is gone from later turns once it is unwired', async (t) => {
  const host = await hostWith()
  const { canvas, nodes } = await mirrored(t, host, ['apples'])
  const note = stamp()
  await canvas.edit(addNote('mind the frost', { x: 900, y: 0 }, note))
  const asked = await canvas.ask('bananas', [nodes[0], note.id], AGENT)
  assert.match(sent(host), /mind the frost/)
  await canvas.edit([{ type: 'wire.remove', id: (await canvas.graph()).outOf(note.id)[0].id }])
  await canvas.ask('cherries', [asked], AGENT)
  assert.doesNotMatch(sent(host), /mind the frost/)
  assert.match(sent(host), /answer to apples[^]*answer to bananas/)
})

test('two sessions wired into one question both reach the agent', async (t) => {
  const host = await hostWith()
  const { canvas, nodes } = await mirrored(t, host, ['apples'])
  const other = await host.session(t.folder())
  await host.say(other, 'bananas')
  const { node } = await host.api('mirrors', { agent: 'dsh', session: other, canvas: canvas.id })
  await canvas.edit(connect(await canvas.graph(), nodes[0], node, 'reference', 'w'))
  await canvas.ask('cherries', [node], AGENT)
  assert.match(sent(host), /answer to apples[^]*answer to bananas/)
})

test('with no session above, a fresh one works in the canvas’s folder; its tools and reasoning land on the node', async (t) => {
  const cwd = t.folder()
  writeFileSync(join(cwd, 'notes.txt'), 'ripe in June')
  const host = await hostWith(({ results }) =>
    results.length === 0
      ? {
          reasoning: 'let me look',
          text: 'Reading.',
          calls: [{ name: 'read', args: { file_path: 'notes.txt' } }],
        }
      : 'June.',
  )
  const canvas = await host.canvas(sketch('a'))
  await canvas.edit([{ type: 'canvas.set', set: { cwd } }])
  const asked = await canvas.ask('when?', ['a'], AGENT)
  const node = (await canvas.graph()).node(asked)
  const [tool] = attachmentsOf(node)

  assert.match(sent(host), /Q a[^]*A a[^]*when\?/)
  assert.deepEqual([versionOf(node).answer, versionOf(node).reasoning], ['Reading.\n\nJune.', 'let me look'])
  assert.deepEqual([tool.name, tool.op, tool.paths], ['read', 'read', [join(cwd, 'notes.txt')]])
  assert.match(tool.content, /ripe in June/)

  host.model.script = echo
  await canvas.edit(setNodes([asked], { excluded: [tool.id] }))
  await canvas.ask('and then?', [asked], AGENT)
  assert.doesNotMatch(sent(host), /ripe in June/)
})

test('a folder that is gone is named, and no model is called', async () => {
  const host = await hostWith()
  const canvas = await host.canvas()
  const calls = host.model.requests.length
  await canvas.edit([{ type: 'canvas.set', set: { cwd: join(host.home, 'nowhere') } }])
  const { status, fault } = await canvas.version(await canvas.ask('hello', [], AGENT))
  assert.equal(status, 'failed')
  assert.match(fault.en, /nowhere/)
  assert.equal(host.model.requests.length, calls)
})

test('an image goes to a model that takes it, and the default model stays', async () => {
  const host = await hostWith()
  const attachments = [{ id: 'p', name: 'dot.png', type: 'image/png', content: PIXEL }]
  const canvas = await host.canvas(sketch('a', { a: { stepKind: 'file', question: '', attachments } }))
  for (const model of ['harness/agent', 'deepseek-official/eyes']) {
    const { answer, fault } = await canvas.version(await canvas.ask('what is it?', ['a'], { model }))
    assert.match(answer, /what is it/, fault?.en)
    const { raw } = host.model.requests.at(-1)
    assert.equal(raw.model, 'eyes')
    assert.match(JSON.stringify(raw.messages), /data:image\/png;base64/)
  }
  assert.equal((await host.api('models')).default, 'deepseek-official/deepseek-v4-flash')
  const settings = () => readFileSync(join(host.home, 'settings.yaml'), { encoding: 'utf8', flag: 'a+' })
  assert.doesNotMatch(settings(), /eyes/)
})

test('more images than the harness takes in a message are refused before a session is made', async () => {
  const host = await hostWith()
  const attachments = Array.from({ length: 21 }, (_, at) => ({
    name: `${at}.png`,
    type: 'image/png',
    content: Buffer.from(pngOf(at + 1, 1)).toString('base64'),
  }))
  const canvas = await host.canvas(sketch('a', { a: { stepKind: 'file', question: '', attachments } }))
  const { fault, turn } = await canvas.version(await canvas.ask('what are they?', ['a'], AGENT))
  assert.match(fault.en, /takes 20 images.*has 21/)
  assert.equal(turn, undefined)
  const images = attachments.map(({ content, type }) => ({ data: content, mimeType: type }))
  const call = { ...AGENT, messages: [{ role: 'user', content: 'Hi' }], images }
  assert.equal((await host.request('claude', call)).status, 413)
})

test('a question on an edited context waits for its new fork to be ready', async (t) => {
  const host = await hostWith()
  const { canvas, nodes } = await mirrored(t, host, ['apples', 'bananas'])
  await canvas.edit(setNodes([nodes[0]], { archived: true }))
  for (let round = 0; round < 12; round++) {
    const { answer, fault } = await canvas.version(await canvas.ask('cherries', [nodes[1]], AGENT))
    assert.match(answer, /cherries/, fault?.en)
  }
})

test('stopping an agent turn cancels it in the harness and keeps its text', async (t) => {
  const slow = held('So far')
  t.defer(slow.release)
  const host = await hostWith(slow.reply)
  const canvas = await host.canvas()
  const node = await canvas.start('go on', [], AGENT)
  await until(async () => (await canvas.version(node)).answer)
  await host.api(`${canvas.path}/stop`, { nodes: [node] })
  const { answer, status, turn } = await canvas.settled(node)
  assert.deepEqual([answer, status], ['So far', 'stopped'])
  await until(async () => (await host.api(`sessions/${turn.session}/turns`)).turns[0].endSeq !== null)
})

test('forking at a node makes a session whose turns grow as a branch', async (t) => {
  const host = await hostWith()
  const { session, canvas, nodes } = await mirrored(t, host, ['apples', 'bananas'])
  await canvas.watch()
  const fork = await host.api(`${canvas.path}/fork`, {
    session,
    messageId: (await canvas.version(nodes[0])).turn.id,
  })
  await host.api(`sessions/${fork.session}/followup`, { text: 'cherries' })
  await until(async () => (await canvas.graph()).outOf(nodes[0]).length === 2)
  assert.deepEqual(await questions(canvas), ['apples', 'bananas', 'cherries'])
})

test('the stream route speaks ThoughtDAG’s frames for the agent: fresh, continued and forked', async (t) => {
  const cwd = t.folder()
  const host = await hostWith(({ prompt, results }) =>
    prompt === 'list' && results.length === 0
      ? { calls: [{ name: 'bash', args: { command: 'ls', description: 'List' } }] }
      : echo({ prompt }),
  )
  const stream = async (content, harness, earlier = []) =>
    Array.fromAsync(
      framesOf(
        await host.request('stream', {
          ...AGENT,
          harness,
          messages: [...earlier, { role: 'user', content }],
        }),
      ),
    )

  const [first, second, ...rest] = await stream('list', { cwd }, [
    { role: 'assistant', content: 'earlier words' },
  ])
  const session = first.harnessSession
  assert.deepEqual(first, { harnessSession: session, continued: false })
  assert.deepEqual([second.harnessTurn.session, second.harnessTurn.turn], [session, 1])
  assert.deepEqual(rest, [{ tool: { name: 'bash', query: 'ls' } }, { text: 'answer to list' }, '[DONE]'])
  assert.match(sent(host), /earlier words/)

  assert.deepEqual((await stream('more', { session }))[0], { harnessSession: session, continued: true })
  const [forked] = await stream('other', {
    forkSession: session,
    forkAnchor: second.harnessTurn.userMessageId,
  })
  assert.equal(forked.forkedFrom, session)
  assert.doesNotMatch(sent(host), /answer to more/)

  const whole = await host.api('claude', {
    ...AGENT,
    harness: { session },
    messages: [{ role: 'user', content: 'last' }],
  })
  assert.deepEqual(whole, { text: 'answer to last', model: 'harness/agent', harnessSession: session })
  assert.equal(
    (await host.request('stream', { ...AGENT, messages: [{ role: 'assistant', content: 'x' }] })).status,
    400,
  )
  assert.equal(
    (
      await host.request('stream', {
        ...AGENT,
        harness: { session: 'none' },
        messages: [{ role: 'user', content: 'x' }],
      })
    ).status,
    404,
  )
})

test('the project’s instructions outlast a replacement of every turn', async (t) => {
  const host = await hostWith()
  const cwd = t.folder()
  writeFileSync(join(cwd, 'AGENTS.md'), 'Always mention pears.')
  const { canvas, nodes } = await mirrored(t, host, ['apples', 'bananas'], cwd)
  assert.match(sent(host), /Always mention pears/)
  await canvas.edit(setNodes([nodes[0]], { archived: true }))
  await canvas.ask('cherries', [nodes[1]], AGENT)
  assert.doesNotMatch(sent(host), /apples/)
  assert.match(sent(host), /Always mention pears/)
})

test('pruning a turn that a compaction has summed up keeps the summary from the agent too', async (t) => {
  const host = await hostWith(({ prompt }) => `answer to ${prompt.slice(0, 20)} ${'and so on '.repeat(400)}`)
  const { session, canvas, nodes } = await mirrored(t, host, ['apples', 'bananas', 'cherries'])
  host.model.script = () => 'A summary, with bananas.'
  assert.equal((await host.command(session, '/compact')).kind, 'success')
  host.model.script = echo
  await host.say(session, 'dates')
  assert.match(sent(host), /A summary, with bananas/)
  const { node } = await host.api('mirrors', { agent: 'dsh', session })
  await canvas.edit(setNodes([nodes[1]], { archived: true }))
  await canvas.ask('figs', [node], AGENT)
  assert.doesNotMatch(sent(host), /bananas/)
  assert.match(sent(host), /answer to apples[^]*answer to cherries[^]*answer to dates[^]*figs/)
})

test('two questions at one tail do not see each other', async (t) => {
  const host = await hostWith()
  const { canvas, nodes } = await mirrored(t, host, ['apples'])
  const asked = await Promise.all(
    ['left', 'right'].map((side) => canvas.ask(`to the ${side}`, [nodes[0]], AGENT)),
  )
  assert.notEqual(await sessionOf(canvas, asked[0]), await sessionOf(canvas, asked[1]))
  for (const { messages } of host.model.requests.slice(-2))
    assert.equal(messages.filter(({ text }) => text.includes('to the ')).length, 1)
})

test(
  'after a restart, a stored session is continued, and an edited fork keeps its edit',
  async (t) => {
    const first = await launchCanvas(t, { script: echo })
    const { session, canvas, nodes } = await mirrored(t, first, ['apples', 'bananas'])
    const archive = (on, archived) => on.edit(setNodes([nodes[0]], { archived }))
    await archive(canvas, true)
    const pruned = await canvas.ask('cherries', [nodes[1]], AGENT)
    await first.stop()

    const host = await launchCanvas(t, { script: echo, home: first.home })
    const again = await host.canvas(canvas.id)
    assert.equal(
      await sessionOf(again, await again.ask('dates', [pruned], AGENT)),
      await sessionOf(again, pruned),
    )
    assert.doesNotMatch(sent(host), /apples/)
    await archive(again, null)
    assert.equal(await sessionOf(again, await again.ask('figs', [nodes[1]], AGENT)), session)
    assert.deepEqual(native(host), ['answer to apples', 'answer to bananas'])
  },
  { deadline: 180_000 },
)
