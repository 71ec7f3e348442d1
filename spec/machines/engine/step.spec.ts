import fc from 'fast-check'
import { assign, cancel, createActor, fromCallback, raise, setup } from 'xstate'
import { prepareChart } from '../../../machines/engine/chart.ts'
import { restore, save } from '../../../machines/engine/saved.ts'
import { begin, step } from '../../../machines/engine/step.ts'
import { assert, test } from '../../support/test.ts'

const bump = assign({ count: ({ context }) => context.count + 1 })

/** Parallel regions, deep history, eventless transitions, raised events, tasks and timers. */
const machine = setup({ actors: { work: fromCallback(() => {}) } }).createMachine({
  type: 'parallel',
  context: { count: 0 },
  states: {
    left: {
      initial: 'on',
      states: {
        on: {
          initial: 'one',
          on: { a: 'off' },
          states: {
            one: { entry: bump, on: { b: 'two' } },
            two: {
              initial: 'x',
              states: { x: { on: { b: 'y' } }, y: { entry: raise({ type: 'c' }), on: { b: 'x' } } },
            },
            last: { type: 'history', history: 'deep' },
          },
        },
        off: { after: { 1000: 'on' }, on: { a: 'on.last' } },
      },
    },
    right: {
      initial: 'idle',
      on: {
        d: { actions: raise({ type: 'a' }, { id: 'later', delay: 500 }) },
        e: { actions: cancel('later') },
      },
      states: {
        idle: { on: { c: 'busy' } },
        busy: {
          invoke: { id: 'work', src: 'work', onError: 'idle' },
          always: { guard: ({ context }) => context.count % 3 === 0, target: 'idle', actions: bump },
          on: { c: { target: 'busy', reenter: true, actions: bump } },
        },
      },
    },
  },
})

const chart = prepareChart('it', machine, ['work'])
const occasion = (type, seq) => ({ seq, at: seq, cause: { kind: 'call' }, event: { type } })
const json = (value) => JSON.parse(JSON.stringify(value))

test('the kernel, restored from JSON before every event, agrees with a running XState actor', () => {
  const property = fc.property(
    fc.array(fc.constantFrom('a', 'b', 'c', 'd', 'e'), { maxLength: 40 }),
    (types) => {
      const armed = new Set()
      const clock = {
        setTimeout: (fire) => (armed.add(fire), fire),
        clearTimeout: (fire) => armed.delete(fire),
      }
      const actor = createActor(machine, { clock }).start()
      let state = begin(chart, occasion('xstate.init', 1))
      for (const [index, type] of types.entries()) {
        // XState would keep both timers of one id; the kernel keeps the later.
        if (type === 'd') actor.send({ type: 'e' })
        actor.send({ type })
        state = step(restore(chart, json(save(state))), occasion(type, index + 2))
        const { value, context, children } = actor.getSnapshot()
        assert.deepEqual([state.snapshot.value, state.snapshot.context], [value, context])
        assert.deepEqual(
          state.tasks.map(({ id }) => id),
          Object.keys(children).filter((id) => children[id]),
        )
        assert.equal(state.timers.length, armed.size)
      }
    },
  )
  fc.assert(property, { seed: 1, numRuns: 200 })
})
