/** A switch of form on the real tool runtime, through each way of asking for one. */
import { userMessage } from '../support/host.ts'
import { BATCH, QUESTION, routed } from '../support/router.ts'
import { assert, scope } from '../support/test.ts'
import { median, medianMs, report } from './measure.ts'

const RUNS = 500
const t = scope()
const form = (run) => (run % 2 ? 'native' : 'ptc')

try {
  const host = await routed(t)
  const { ctx, main: agent } = host
  const samples = []
  for (let turn = 0; turn < RUNS; turn++) {
    const message = userMessage(turn % 2 ? QUESTION : BATCH)
    const start = performance.now()
    ctx.emit('agent/inbox/claimed', { agent, message, turn })
    samples.push(performance.now() - start)
    assert.equal(ctx.tools.get('run_code', agent) ? 'ptc' : 'native', form(turn))
    await new Promise(setImmediate)
  }
  report('Classify a message and switch the form', median(samples), 'ms', { atMost: 1 })
  const call = async (run) => {
    const nested = { agent, parent: Symbol('program') }
    assert.equal((await host.call('switch_tool_mode', { mode: form(run) }, nested)).value.changed, true)
  }
  report('switch_tool_mode, until it is on disk', await medianMs(RUNS, call), 'ms')
  report('/mode <form>, until it is on disk', await medianMs(RUNS, (run) => host.mode(form(run))), 'ms')
} finally {
  await t.close()
}
