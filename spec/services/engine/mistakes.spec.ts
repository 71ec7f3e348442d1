import { setImmediate as nextTurn } from 'node:timers/promises'
import { assign, createMachine } from 'xstate'
import { alarm, counter, job, startEngine } from '../../support/engine.ts'
import { startHost } from '../../support/host.ts'
import { assert, test, until } from '../../support/test.ts'

test('a definition of the wrong shape is refused with the right one', (t) => {
  const engine = startEngine(t)
  for (const [fields, message] of [
    [{ machine: { initial: 'idle' } }, /createMachine\(\)/],
    [{ version: '1' }, /version is a whole number/],
    [{ tasks: { work: async () => {} } }, /tasks\.work is \{ repeatable/],
    [{ tasks: { work: { run() {} } } }, /tasks\.work is \{ repeatable/],
    [{ resource: () => ({}) }, /did you mean resources/],
    [{ retention: { idleFor: 1000 } }, /retention\.idleFor is a function/],
    [{ controls: { retry: 'start' } }, /\{ type: 'retry' \}/],
  ])
    assert.throws(() => engine.register({ ...job(() => {}), ...fields }), { code: 'input.invalid', message })
})

test('a refused machine is shown as a problem until it is corrected', async (t) => {
  const { ctx } = await startHost(t)
  assert.throws(() => ctx.orrery.register({ ...counter, machine: createMachine({ entry: () => {} }) }))
  assert.deepEqual(
    ctx.orrery.problems().map(({ subject, code }) => [subject, code]),
    [['machine counter', 'machine.unsupported']],
  )
  ctx.orrery.register(counter)
  assert.deepEqual(ctx.orrery.problems(), [])
})

test('a context cannot be changed in place, whether it is new, assigned or restored', async (t) => {
  const machine = createMachine({
    context: { items: [] },
    on: {
      push: { actions: assign({ items: ({ context }) => (context.items.push('pushed'), context.items) }) },
      add: { actions: assign({ items: ({ context }) => [...context.items, 'added'] }) },
    },
  })
  const refuses = (instance, items) => {
    assert.throws(() => instance.send({ type: 'push' }), { code: 'context.mutated' })
    assert.deepEqual(instance.snapshot.context, { items })
  }
  const engine = startEngine(t)
  const flow = engine.register({ ...counter, machine })
  const instance = await flow.open('a')
  refuses(instance, [])
  instance.send({ type: 'add' })
  refuses(instance, ['added'])
  await flow.dispose()
  refuses(await engine.register({ ...counter, machine }).open('a'), ['added'])
})

test('a delay that is no number is refused, and does not fire at once', async (t) => {
  const flow = startEngine(t).register(alarm)
  for (const ms of [undefined, '5000']) await assert.rejects(flow.open('a', ms), { code: 'delay.invalid' })
})

test('an async acquire is reported, gives back what it got, and cannot reject into the host', async (t) => {
  const engine = startEngine(t)
  let disposed = false
  const resources = () => ({
    late: { acquire: async () => () => (disposed = true) },
    failing: { acquire: async () => assert.fail('port taken') },
  })
  await engine.register({ ...counter, resources }).open('a')
  await until(() => disposed)
  await nextTurn()
  assert.match(engine.printed.join(), /"late" needs a synchronous.*"failing" needs a synchronous/)
})

test('binding a waterfall event does not stop it', async (t) => {
  const host = await startHost(t)
  const flow = host.ctx.orrery.register(counter)
  host.ctx.orrery.bind(flow, 'agent/pre-step', () => ({ id: 'steps', event: { type: 'add' } }))
  assert.equal((await host.say(await host.agent(), 'hello')).length, 1)
  await until(async () => (await flow.head('steps'))?.saved.context.count > 0)
})
