import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { assert, test } from './test.ts'

const PASSING = "test('fine', () => {})"

const files = {
  'a passing file': [PASSING, '1 passed, 0 failed'],
  'a failing test': [`${PASSING}; test('wrong', () => assert.ok(false))`, '1 passed, 1 failed'],
  'a test that never ends': [
    "test('slow', () => new Promise(() => {}), { deadline: 50 })",
    '0 passed, 1 failed',
  ],
  'a leftover .only': [`${PASSING}; test.only('mine', () => {})`, '0 passed, 1 failed'],
  'a file that runs nothing': ['', '0 passed, 1 failed'],
  'a leaked timer': ["test('leaky', () => void setInterval(() => {}, 1000))", '1 passed, 1 failed'],
}

for (const [what, [body, totals]] of Object.entries(files)) {
  test(`the runner ends with "${totals}" for ${what}`, (t) => {
    const folder = t.folder()
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
    writeFileSync(
      join(folder, 'one.spec.ts'),
      `import { assert, test } from '${import.meta.resolve('./test.ts')}'\n${body}`,
    )
    const { status, stdout } = spawnSync(process.execPath, ['scripts/test.ts', '--no-build', '--dir', folder])
    assert.deepEqual(
      [String(stdout).trim().split('\n').at(-1), status],
      [totals, totals.endsWith('0 failed') ? 0 : 1],
    )
  })
}
