/** A line about every stored instance, in memory. After the first look, only changed heads are decoded. */
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Head } from '../../machines/engine/records.ts'
import { statePaths } from '../../machines/engine/reading.ts'
import type { Listing, Summary } from '../../machines/inspector/protocol.ts'
import { machineRange } from '../engine/keys.ts'
import { pidOf } from '../engine/runs.ts'
import type { Store } from '../engine/store.ts'

/** Heads read between turns of the event loop. */
const SLICE = 2500

export interface Filter {
  readonly machine?: string
  /** A leaf state or an ancestor of one. */
  readonly state?: string
  /** Words that must all occur in the machine's name, the id or the state. */
  readonly search?: string
  readonly offset?: number
  readonly limit: number
}

type Line = Omit<Summary, 'owner' | 'aside'> & { readonly run?: string; readonly checksum?: number }

export function lineOf(
  key: string,
  { machine, id, saved, created, updated, owner }: Head,
  checksum?: number,
): Line {
  const state = statePaths(saved.value).join(', ')
  return { key, machine, id, state, status: saved.status, created, updated, run: owner, checksum }
}

/** Adds what is known only now: whether the owner lives, and whether the instance is set aside. */
export function summarise(store: Store, { run, checksum: _, ...line }: Line): Summary {
  const owner = run && (run === store.run || store.runs.isAlive(run)) ? pidOf(run) : undefined
  return { ...line, owner, aside: store.aside(line.key)?.fault }
}

/** How many instances each machine has. It counts keys, and decodes nothing. */
export function countByMachine(store: Store): Map<string, number> {
  const { heads } = store.tables
  const counts = new Map<string, number>()
  for (let start: string | undefined; ;) {
    const [key] = heads.getKeys({ start, limit: 1 })
    if (key === undefined) return counts
    const machine = String(key).split('/')[0]!
    counts.set(machine, heads.getKeysCount(machineRange(machine)))
    start = machineRange(machine).end
  }
}

export class Census {
  readonly #store: Store
  #byKey = new Map<string, Line>()
  #newestFirst: Line[] = []
  #transaction: number | undefined
  #refreshed: Promise<void> = Promise.resolve()

  constructor(store: Store) {
    this.#store = store
  }

  async list({ machine, state, search = '', offset = 0, limit }: Filter): Promise<Listing> {
    const refresh = () => this.#refresh()
    await (this.#refreshed = this.#refreshed.then(refresh, refresh))
    const ofMachine = machine
      ? this.#newestFirst.filter((line) => line.machine === machine)
      : this.#newestFirst

    const states = new Map<string, number>()
    for (const [joined, { length }] of Map.groupBy(machine ? ofMachine : [], (line) => line.state)) {
      for (const leaf of joined.split(', ').filter(Boolean))
        states.set(leaf, (states.get(leaf) ?? 0) + length)
    }
    const words = search.toLowerCase().split(/\s+/).filter(Boolean)
    const matching = ofMachine.filter(
      (line) =>
        (!state || line.state.split(', ').some((leaf) => `${leaf}.`.startsWith(`${state}.`))) &&
        words.every((word) => `${line.machine}/${line.id} ${line.state}`.toLowerCase().includes(word)),
    )
    return {
      instances: matching.slice(offset, offset + limit).map((line) => summarise(this.#store, line)),
      total: matching.length,
      next: offset + limit < matching.length ? offset + limit : undefined,
      states: Object.fromEntries(states),
    }
  }

  async #refresh(): Promise<void> {
    const store = this.#store
    const { transaction } = store
    if (transaction === this.#transaction) return
    store.catchUp()
    const byKey = new Map<string, Line>()
    for (let start: string | undefined, read = SLICE; read === SLICE; await nextTurn()) {
      read = 0
      const range = { start, exclusiveStart: start !== undefined, limit: SLICE }
      for (const { key, value } of store.tables.heads.getRange(range)) {
        start = key as string
        const known = this.#byKey.get(start)
        // The count of writes would not do: it starts again when an instance is removed and made anew.
        const checksum = value.readUInt32LE()
        byKey.set(
          start,
          known && known.checksum === checksum ? known : lineOf(start, store.unseal(key, value), checksum),
        )
        read++
      }
    }
    this.#byKey = byKey
    this.#newestFirst = [...byKey.values()].sort((a, b) => b.updated - a.updated)
    this.#transaction = transaction
  }
}
