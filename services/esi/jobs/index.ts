/** Every local operation. */
import { assetValue } from './assets.ts'
import { buildCost } from './build.ts'
import { entryOf } from './job.ts'
import { planRoute } from './route.ts'
import { skillRequirements } from './skills.ts'
import { WATCH_JOBS } from './watches.ts'

export const JOBS = [assetValue, buildCost, planRoute, skillRequirements, ...WATCH_JOBS]

export const LOCAL_ENTRIES = JOBS.map(entryOf)
