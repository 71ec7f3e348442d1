import { openReaders } from '../../../../effects/canvas/materials/readers.ts'
import { assert, test } from '../../../support/test.ts'

const file = (name, text) => ({ name, bytes: Buffer.from(text) })

test('a file that takes too long is given up', async (t) => {
  const readers = openReaders(1)
  t.defer(readers.close)
  await assert.rejects(readers.read('file', file('a.html', '<p>a'.repeat(200_000))), {
    code: 'material.too-hard',
  })
})

test('a page nested past all reason is refused, and the file behind it is read', async (t) => {
  const readers = openReaders()
  t.defer(readers.close)
  const deep = file('deep.html', `${'<span>'.repeat(5000)}a`)
  const [first, second] = await Promise.allSettled([
    readers.read('file', deep),
    readers.read('file', file('b.txt', 'b')),
  ])
  assert.match(first.reason.message, /deep\.html.*deeper than 500 levels/)
  assert.equal(second.value.attachment.stored.opening, 'b')
})
