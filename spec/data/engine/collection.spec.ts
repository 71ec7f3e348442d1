import { startEngine } from '../../support/engine.ts'
import { assert, test } from '../../support/test.ts'

test('records list in key order within their prefix, forwards and backwards', async (t) => {
  const engine = startEngine(t)
  const [log, other] = await Promise.all([engine.collection('log'), engine.collection('logs')])
  await other.write({ put: [[['a', 1], 'other']] })
  await log.write({
    put: [10, 2, 1].flatMap((n) => [
      [['a', n], n],
      [['ab', n], -n],
    ]),
  })
  const values = (...args) => log.list(...args).map(([, value]) => value)
  assert.deepEqual(values(['a']), [1, 2, 10])
  assert.deepEqual(values(['a'], { from: ['a', 2] }), [2, 10])
  assert.deepEqual(values(['a'], { reverse: true, limit: 2 }), [10, 2])
})

test('a write is whole or absent, and "unless" admits one writer', async (t) => {
  const log = await startEngine(t).collection('log')
  await assert.rejects(
    log.write({
      put: [
        [[1], 'fine'],
        [[2], new Date()],
      ],
    }),
    { code: 'value.not-plain' },
  )
  await assert.rejects(
    log.write({
      put: [
        [[1], 'fine'],
        [['\0'], 0],
      ],
    }),
    { code: 'input.invalid' },
  )
  assert.deepEqual(log.list([]), [])
  const race = ['first', 'second'].map((value) => log.write({ put: [[[1], value]], unless: [1] }))
  assert.deepEqual([await Promise.all(race), log.get([1])], [[true, false], 'first'])
})
