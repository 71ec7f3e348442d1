/** Ten-step workflows, each step on disk before the next, beside Restate in interleaved rounds. */
import { assign, setup } from 'xstate'
import { task } from '../../machines/engine/task.ts'
import { startEngine } from '../support/engine.ts'
import { assert, scope } from '../support/test.ts'
import { median, report, timed } from './measure.ts'
import { RESTATE, startRestate } from './restate.ts'

const STEPS = 10
const ROUNDS = 5
const ROUND_MS = 2000

const machine = setup({ actors: { work: task() } }).createMachine({
  context: { sum: 0 },
  initial: 'step0',
  states: {
    ...Object.fromEntries(
      Array.from({ length: STEPS }, (_, step) => {
        const actions = assign({ sum: ({ context, event }) => context.sum + event.output })
        const onDone = { target: step + 1 < STEPS ? `step${step + 1}` : 'finished', actions }
        return [`step${step}`, { invoke: { id: 'work', src: 'work', onDone, onError: 'finished' } }]
      }),
    ),
    finished: { type: 'final' },
  },
})

const t = scope()
const flow = startEngine(t).register({
  name: 'relay',
  version: 1,
  machine,
  tasks: { work: { repeatable: true, run: () => 1 } },
})

async function orrery(id) {
  const instance = await flow.open(id)
  const { context } = await instance.waitFor(({ status }) => status === 'done')
  instance.close()
  return context.sum
}

let serial = 0

async function round(workflow, concurrency) {
  const [end, first] = [performance.now() + ROUND_MS, serial]
  async function lane() {
    while (performance.now() < end) assert.equal(await workflow(`w${serial++}`), STEPS)
  }
  const { wall, cpu } = await timed(() => Promise.all(Array.from({ length: concurrency }, lane)))
  const steps = (serial - first) * STEPS
  return { rate: (steps / wall) * 1000, micros: (cpu / steps) * 1000 }
}

try {
  const restate = await startRestate(t, STEPS)
  for (const workflow of [orrery, restate]) await round(workflow, 16)
  for (const [concurrency, atLeast] of [
    [1, 2],
    [64, 8],
  ]) {
    const rounds = []
    for (let index = 0; index < ROUNDS; index++) {
      rounds.push({ ours: await round(orrery, concurrency), theirs: await round(restate, concurrency) })
    }
    const middle = (pick) => median(rounds.map(pick))
    report(
      `Orrery, concurrency ${concurrency}`,
      middle(({ ours }) => ours.rate),
      'steps/s',
    )
    report(
      `Restate ${RESTATE}, concurrency ${concurrency}`,
      middle(({ theirs }) => theirs.rate),
      'steps/s',
    )
    report(
      '  ratio',
      middle(({ ours, theirs }) => ours.rate / theirs.rate),
      '×',
      { atLeast },
    )
    report(
      '  Orrery CPU a step',
      middle(({ ours }) => ours.micros),
      'µs',
      concurrency > 1 ? { atMost: 100 } : {},
    )
  }
} finally {
  await t.close()
}
