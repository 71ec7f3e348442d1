import { BATCH, formIn, noticesIn, QUESTION, routed } from '../../support/router.ts'
import { calling } from '../../support/scripted-model.ts'
import { assert, test } from '../../support/test.ts'

const switchTo = (mode, reason) => ({ name: 'switch_tool_mode', args: { mode, reason } })
const program = (code) => ({ name: 'run_code', args: { description: 'A program', code } })
const echo = { name: 'echo', args: { text: 'hi' } }

test('/mode gives the form, who chose it and why, in the language of the session', async (t) => {
  const host = await routed(t)
  assert.equal(await host.mode(), 'Mode: native, the default.')
  await host.forms('For each of the 200 CSV files in data/, count the rows and merge them into one report')
  assert.match(
    await host.mode(),
    /^Mode: PTC, chosen automatically for the task\. Last decision: PTC, score \d.*\(.+\)\.$/,
  )
  await host.forms(QUESTION)
  assert.match(await host.mode(), /^模式：原生，根据任务自动选择。上次判定：原生/)
})

test('a pin suspends routing, and /mode auto classifies the current task again', async (t) => {
  const host = await routed(t)
  assert.match(await host.mode(' NATIVE '), /native, pinned by you/)
  assert.deepEqual(await host.forms(BATCH, '继续'), ['native', 'native'])
  assert.match(await host.mode('auto'), /PTC/)
  assert.deepEqual(await host.forms('继续'), ['ptc'])
})

test('a mode is understood however it is spelled, from a person and from the model', async (t) => {
  const host = await routed(t)
  for (const line of ['PTC模式', '[ptc]', '"ptc"', '--ptc', 'code mode', 'ｐｔｃ。']) {
    assert.match(await host.mode('原生模式'), /^Mode: native, pinned/)
    assert.match(await host.mode(line), /^Mode: PTC, pinned/)
  }
  for (const line of ['status', '?']) assert.match(await host.mode(line), /^Mode: PTC, pinned/)
  assert.match(await host.mode('not ptc'), /is not a mode/)

  await host.mode('Auto.')
  const call = (mode) => host.call('switch_tool_mode', { mode, reason: null }, { agent: host.main })
  assert.match((await call('fast')).text, /mode: Expected "ptc" \| "native" \| "auto"/)
  assert.deepEqual((await call(' PTC')).value, { mode: 'ptc', changed: true, source: 'model' })
})

test('a word that is no mode is refused', async (t) => {
  const host = await routed(t)
  const { kind, text } = await host.command(host.main, '/mode fast')
  assert.equal(kind, 'error')
  assert.match(text, /"fast" is not a mode/)
})

test('the model switches for the next step; calls already written still work', async (t) => {
  const host = await routed(t)
  const steps = [
    { calls: [switchTo('ptc', 'many files'), echo] },
    { calls: [program('return tools.echo({ text: "in" })')] },
  ]
  host.model.script = () => steps.shift() ?? 'done'
  const requests = await host.say(host.main, 'What does this function do?')
  assert.deepEqual(requests.map(formIn), ['native', 'ptc', 'ptc'])
  assert.deepEqual(requests[2].results, ['Tool mode is ptc from your next step.', 'echo hi', 'echo in'])
  assert.equal(noticesIn(requests[1]).length, 1)
  assert.match(await host.mode(), /PTC, chosen by the model.*many files/)
})

test('a program can switch, and goes on', async (t) => {
  const code =
    'const { mode, changed } = await tools.switch_tool_mode({ mode: "native" }); return [mode, changed, await tools.echo({ text: "on" })].join()'
  const host = await routed(t, { script: calling(program(code), echo) })
  const requests = await host.say(host.main, BATCH)
  assert.deepEqual(requests.map(formIn), ['ptc', 'native', 'native'])
  assert.deepEqual(requests[2].results, ['native,true,echo on', 'echo hi'])
})

test('/mode during a step waits for its end', async (t) => {
  const host = await routed(t)
  let answer
  host.model.script = async ({ results }) =>
    results.length ? 'done' : ((answer = await host.mode('ptc')), { calls: [echo] })
  const requests = await host.say(host.main, 'What does this function do?')
  assert.match(answer, /when the present step ends/)
  assert.deepEqual([requests.map(formIn), requests[1].results], [['native', 'ptc'], ['echo hi']])
})

test('the model beats the classifier until it lets go, and is reminded on a new kind of task', async (t) => {
  const host = await routed(t)
  const call = async (mode) => (await host.call('switch_tool_mode', { mode }, { agent: host.main })).value
  assert.deepEqual(await call('native'), { mode: 'native', changed: false, source: 'model' })
  const [request] = await host.say(host.main, BATCH)
  assert.equal(formIn(request), 'native')
  assert.match(noticesIn(request)[0], /seems to suit ptc/)
  assert.deepEqual(await call('auto'), { mode: 'ptc', changed: true, source: 'classifier' })
})

test('the user beats the model', async (t) => {
  const host = await routed(t)
  await host.mode('native')
  for (const mode of ['ptc', 'auto']) {
    const { value, text } = await host.call('switch_tool_mode', { mode }, { agent: host.main })
    assert.deepEqual(
      [value.mode, value.changed, text],
      ['native', false, 'Tool mode stays native: the user has pinned it.'],
    )
  }
})

test('forceMode beats a pin, which is back when it is lifted', async (t) => {
  const home = t.folder()
  const first = await routed(t, { home, id: 'one' })
  await first.mode('ptc')
  await first.stop()

  const forced = await routed(t, { home, id: 'one', config: { forceMode: 'native' } })
  assert.deepEqual(await forced.forms(BATCH), ['native'])
  assert.match(await forced.mode('ptc'), /forceMode/)
  await forced.stop()

  const lifted = await routed(t, { home, id: 'one' })
  assert.match(await lifted.mode(), /PTC, pinned by you/)
  assert.deepEqual(await lifted.forms(QUESTION), ['ptc'])
})

test('an agent that is disposed and resumed at once gets its form again', async (t) => {
  const host = await routed(t)
  const options = { sessionId: 'twice', agentOptions: { provider: 'scripted', model: 'scripted' } }
  const first = await host.ctx.agents.create(options)
  await host.command(first.agent, '/mode ptc')
  await first.dispose()
  const { agent } = await host.ctx.agents.create(options)
  assert.equal(formIn((await host.say(agent, QUESTION))[0]), 'ptc')
  assert.deepEqual(host.ctx.orrery.problems(), [])
})
