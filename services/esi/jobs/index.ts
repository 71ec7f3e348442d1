/** Every local operation. */
import { assetValue } from './assets.ts'
import { entryOf } from './job.ts'
import { WATCH_JOBS } from './watches.ts'

export const JOBS = [assetValue, ...WATCH_JOBS]

export const LOCAL_ENTRIES = JOBS.map(entryOf)
