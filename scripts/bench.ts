/** `npm run bench [-- <name>...]`: builds, then runs each `spec/bench/<name>.bench.ts` alone, in turn. */
import './build.ts'
import { spawnSync } from 'node:child_process'
import { globSync } from 'node:fs'
import { cpus } from 'node:os'
import { basename } from 'node:path'

const wanted = process.argv.slice(2)
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`)
for (const file of globSync('spec/bench/*.bench.ts').sort()) {
  const name = basename(file, '.bench.ts')
  if (wanted.length > 0 && !wanted.includes(name)) continue
  console.log(`\n## ${name}`)
  if (spawnSync(process.execPath, [file], { stdio: 'inherit' }).status !== 0) process.exitCode = 1
}
