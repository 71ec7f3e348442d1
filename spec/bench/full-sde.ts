/** A static data set of full size, made by the reference generator. */
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'

if (!process.env.ORRERY_REFERENCE_DATA) {
  console.log('Skipped: set ORRERY_REFERENCE_DATA.')
  process.exit()
}

export const referenceTool = (name) => join(process.env.ORRERY_REFERENCE_DATA, '../tools', name)

/** The generator goes up to five times the real size. `ORRERY_BENCH_SDE` may name a zip to use instead. */
export function fullSdeZip(t) {
  if (process.env.ORRERY_BENCH_SDE) return process.env.ORRERY_BENCH_SDE
  const folder = t.folder()
  const scale = Math.min(5, Number(process.env.ORRERY_BENCH_SCALE ?? 1))
  const options = ['--out', join(folder, 'sde'), '--zip', join(folder, 'sde.zip'), '--scale', String(scale)]
  execFileSync(process.execPath, [referenceTool('make-sde.mjs'), ...options])
  return join(folder, 'sde.zip')
}
