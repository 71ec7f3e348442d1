import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { workerClient } from '../../../effects/common/worker.ts'
import { assert, test } from '../../support/test.ts'

test('a worker starts again after a crash or a stop, but not once it is closed', async (t) => {
  const file = join(t.folder(), 'worker.mjs')
  const source = `import { serveCalls } from '${import.meta.resolve('../../../effects/common/worker.ts')}'
    let calls = 0
    serveCalls({ count: () => ++calls, crash: () => process.exit(1) })`
  writeFileSync(file, source)
  const worker = workerClient(pathToFileURL(file))
  assert.deepEqual([await worker.call('count'), await worker.call('count')], [1, 2])
  await assert.rejects(worker.call('crash'), /stopped/)
  assert.equal(await worker.call('count'), 1)
  await worker.stop()
  assert.equal(await worker.call('count'), 1)
  await worker.close()
  await assert.rejects(worker.call('count'), /stopped/)
})
