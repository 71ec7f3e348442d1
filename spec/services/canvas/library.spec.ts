import { readCanvasFile } from '../../../machines/canvas/file.ts'
import { Library } from '../../../services/canvas/library.ts'
import { sketch } from '../../support/canvas.ts'
import { startHost } from '../../support/host.ts'
import { assert, test } from '../../support/test.ts'

const NODES = 1200
const large = () => {
  const { meta, nodes, wires } = readCanvasFile(
    sketch(Array.from({ length: NODES }, (_, id) => id).join('>')),
    '',
  )
  return { meta, nodes, wires }
}

/** Libraries on one real store. The one given `instead` calls it in place of its second write. */
async function libraries(t) {
  const { orrery } = (await startHost(t, { codeRuntime: false })).ctx
  const records = await orrery.collection('canvas')
  function library(instead) {
    let writes = 0
    const write = (change) => (instead && ++writes === 2 ? instead() : records.write(change))
    return new Library(orrery, { ...records, write })
  }
  return { records, library }
}

test('an imported canvas is the same in memory as when it is read from the store', async (t) => {
  const { library } = await libraries(t)
  const importer = library()
  const id = await importer.import(large())
  assert.ok(JSON.stringify(importer.open(id).snapshot) === JSON.stringify(library().open(id).snapshot))
})

test('an import that is cut short shows no part of its canvas, and is finished at the next start', async (t) => {
  const { library } = await libraries(t)
  await new Promise((cut) => void library(() => new Promise(cut)).import(large()))
  const next = library()
  assert.deepEqual(next.list(), [])
  await next.recover()
  const { nodes, wires } = next.open(next.list()[0].id).graph
  assert.deepEqual([nodes.size, wires.size], [NODES, NODES - 1])
})

test('an import that the store refuses leaves no records, and does not come back', async (t) => {
  const { records, library } = await libraries(t)
  await assert.rejects(library(() => Promise.reject(new Error('No space'))).import(large()), /No space/)
  await library().recover()
  assert.equal(records.list([]).length, 0)
})
