import type { AnyStateMachine } from 'xstate'
import type { Head } from '../../machines/engine/records.ts'
import { MIGRATED } from '../../machines/engine/replay.ts'
import { restore, restoreMigrated } from '../../machines/engine/saved.ts'
import type { Occasion, State } from '../../machines/engine/step.ts'
import type { Definition } from './types.ts'

/** The state that a head holds and, if it had to be migrated, the occasion to journal. Throws if it does not fit. */
export function revive(
  { version, migrate, validate }: Definition,
  chart: AnyStateMachine,
  { saved, seq, version: from }: Head,
): { state: State; migration?: Occasion } {
  if (from > version)
    throw new Error(`It has version ${from}, and this machine is version ${version}. Upgrade its plugin.`)
  if (from === version) {
    validate?.(saved.context)
    return { state: restore(chart, saved) }
  }
  if (!migrate)
    throw new Error(`It has version ${from}, and version ${version} of the machine has no migrate().`)
  const { value, context } = migrate({ value: saved.value, context: saved.context }, from)
  validate?.(context)
  const event = { type: MIGRATED, from, to: version }
  const migration: Occasion = { seq: seq + 1, at: Date.now(), cause: { kind: 'recovery' }, event }
  return { state: restoreMigrated(chart, { ...saved, value, context }, migration), migration }
}
