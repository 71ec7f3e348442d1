/** The heavy steps of an install. Either may be stopped at any moment and run again. */
import { mkdir, rename } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { buildVersion } from '../../data/sde/import/build.ts'
import { entriesOf, fileEntry } from '../../data/sde/import/entries.ts'
import { layoutOf, type Layout } from '../../data/sde/import/layout.ts'
import { completeManifest, remove, sweep, tablePath, versionPath, workPath } from '../../data/sde/root.ts'
import { fail } from '../../machines/sde/failures.ts'
import type { Plan } from '../../machines/sde/plan.ts'
import { serveCalls } from '../common/worker.ts'
import { sha256Of } from './checksum.ts'
import { downloadsOf } from './download.ts'
import { shown } from './http.ts'

const REPORT_EVERY_BYTES = 4e6

interface Job {
  readonly root: string
  readonly id: string
  readonly plan: Plan
}

async function layoutFor({ root, plan }: Job): Promise<Layout> {
  const files = downloadsOf(root, plan).map(({ file }) => file)
  if (!plan.mirror) return layoutOf(await entriesOf(files[0] ?? plan.location))
  const { keep, from, releaseDate } = plan.mirror
  const kept = keep.map((table) => tablePath(versionPath(root, from!), table))
  const layout = await layoutOf(await Promise.all([...files, ...kept].map((file) => fileEntry(file))))
  return { ...layout, build: plan.build ?? layout.build, releaseDate: releaseDate ?? layout.releaseDate }
}

const api = serveCalls({
  /** Checks the source's structure and stated checksums, and gives its unpacked size. */
  async verify(job: Job) {
    for (const { file, sha256 } of downloadsOf(job.root, job.plan))
      if (sha256 && (await sha256Of(file)) !== sha256)
        throw fail('sde.crc-mismatch', { entry: basename(file) })
    return (await layoutFor(job)).bytes
  },

  /** The version appears under its name only when it is complete. */
  async build(job: Job, report: (progress: { done: number; total: number; table: string }) => void) {
    const { root, id, plan } = job
    if (completeManifest(root, id)) return
    await sweep(root, 'work')
    const layout = await layoutFor(job)
    const location = plan.kind === 'local' ? plan.location : shown(plan.location)
    let [done, reported] = [0, -Infinity]
    await buildVersion(
      workPath(root, id),
      layout,
      { id, location, validator: plan.validator },
      (bytes, table) => {
        if ((done += bytes) - reported >= REPORT_EVERY_BYTES)
          report({ done: (reported = done), total: layout.bytes, table })
      },
    )
    await remove(versionPath(root, id))
    await mkdir(dirname(versionPath(root, id)), { recursive: true })
    await rename(workPath(root, id), versionPath(root, id))
  },
})

export type BuildApi = typeof api
