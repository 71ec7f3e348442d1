/** The instances of one machine that this process has loaded, and how one comes to be loaded. */
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { instanceKey } from '../../data/engine/keys.ts'
import { pidOf } from '../../data/engine/runs.ts'
import type { Entry } from '../../data/engine/store.ts'
import { faultOf, messageOf } from '../../machines/common/failure.ts'
import { fail } from '../../machines/engine/failures.ts'
import type { Cause } from '../../machines/engine/records.ts'
import { begin } from '../../machines/engine/step.ts'
import { revive } from './revive.ts'
import { Runner, type Habitat } from './runner.ts'

const POLL_MS = 20
/** Another process usually holds an instance only for one commit, or else for long. */
const FOREIGN_WAIT_MS = 300
/** On a hot reload the new engine starts while the old one is still winding down. */
const RELOAD_WAIT_MS = 10_000
const RECOVERY_BATCH = 250

/** What to create an instance from, if there is none. */
export interface Origin {
  readonly input: unknown
  readonly cause: Cause
}

export class Population {
  readonly habitat: Habitat
  readonly #runners = new Map<string, Runner>()
  readonly #queues = new Map<string, Promise<unknown>>()
  /** Ids that recovery leaves alone, because this version of the machine has failed on them. */
  readonly #aside = new Set<string>()
  #closed = false

  constructor(shared: Omit<Habitat, 'unloaded' | 'setAside'>) {
    this.habitat = {
      ...shared,
      unloaded: (runner) => void (this.loaded(runner.id) === runner && this.#runners.delete(runner.id)),
      setAside: (id, error) => this.#setAside(id, error),
    }
  }

  loaded(id: string): Runner | undefined {
    return this.#runners.get(id)
  }

  keyOf(id: string): string {
    return instanceKey(this.habitat.definition.name, id)
  }

  /** Loads, claims and holds an instance. Requests for one id are served in order. */
  hold(id: string, origin?: Origin): Promise<Runner> {
    return this.#inOrder(id, async () => {
      for (const start = Date.now(); ;) {
        const runner = this.loaded(id) ?? this.#load(id, origin, start)
        if (!runner) await sleep(POLL_MS)
        else if (runner.ended) await runner.unloaded
        else if (await runner.hold()) return runner
      }
    })
  }

  remove(id: string): Promise<void> {
    return this.#inOrder(id, async () => {
      const { store } = this.habitat
      const key = this.keyOf(id)
      await this.loaded(id)?.close(fail('instance.closed', { instance: key }))
      for (const start = Date.now(); ; await sleep(POLL_MS)) {
        const entry = store.entry(key)
        if (!entry || (this.#isFree(entry, start) && (await store.remove([entry]))[0])) break
      }
      this.#aside.delete(id)
      this.habitat.problems.clear(key)
    })
  }

  /** Loads the instances that have tasks or timers and no live owner. */
  async recover(): Promise<void> {
    if (this.#closed) return
    const { store, definition, problems } = this.habitat
    const ids = store.awakeIds(definition.name).filter((id) => !this.loaded(id) && !this.#aside.has(id))
    const wake = async (id: string) => {
      try {
        const head = store.entry(this.keyOf(id))?.head
        const holder = head && store.holderOf(head)
        if (head && (!holder || pidOf(holder) === process.pid)) (await this.hold(id)).release()
      } catch (error) {
        // One that was taken, removed or set aside meanwhile is no longer ours to recover.
        if (!/^(instance\.|store\.closed)/.test(faultOf(error).code)) problems.report(this.keyOf(id), error)
      }
    }
    while (ids.length > 0 && !this.#closed) {
      await Promise.all(ids.splice(0, RECOVERY_BATCH).map(wake))
      await nextTurn()
    }
  }

  async close(): Promise<void> {
    this.#closed = true
    const runners = [...this.#runners.values()]
    await Promise.all(
      runners.map((runner) => runner.close(fail('instance.closed', { instance: runner.key }))),
    )
  }

  #inOrder<Value>(id: string, job: () => Promise<Value>): Promise<Value> {
    const result = this.#queues.get(id)?.then(job) ?? job()
    const leave = () => void (this.#queues.get(id) === last && this.#queues.delete(id))
    const last = result.then(leave, leave)
    this.#queues.set(id, last)
    return result
  }

  /** False while its owner is worth waiting for. Throws when it no longer is. */
  #isFree({ head }: Entry, waitingSince: number): boolean {
    const holder = this.habitat.store.holderOf(head)
    if (!holder) return true
    const pid = pidOf(holder)
    if (Date.now() - waitingSince < (pid === process.pid ? RELOAD_WAIT_MS : FOREIGN_WAIT_MS)) return false
    throw fail('instance.busy', { instance: `${head.machine}/${head.id}`, pid })
  }

  #load(id: string, origin: Origin | undefined, waitingSince: number): Runner | undefined {
    const key = this.keyOf(id)
    if (this.#closed) throw fail('instance.closed', { instance: key })
    const entry = this.habitat.store.entry(key)
    if (entry && !this.#isFree(entry, waitingSince)) return undefined
    const runner = entry ? this.#restore(id, entry) : this.#create(id, key, origin)
    this.#runners.set(id, runner)
    return runner
  }

  #create(id: string, key: string, origin: Origin | undefined): Runner {
    if (!origin) throw fail('instance.missing', { instance: `${this.habitat.definition.name}/${id}` })
    const event = { type: 'xstate.init', input: origin.input }
    const occasion = { seq: 1, at: Date.now(), cause: origin.cause, event }
    return new Runner(this.habitat, id, key, begin(this.habitat.chart, occasion), undefined, occasion)
  }

  #restore(id: string, entry: Entry): Runner {
    const { definition, chart, problems } = this.habitat
    try {
      const { state, migration } = revive(definition, chart, entry.head)
      const runner = new Runner(this.habitat, id, entry.key, state, entry, migration)
      this.#aside.delete(id)
      problems.clear(entry.key, 'instance.aside')
      return runner
    } catch (error) {
      throw this.#setAside(id, error)
    }
  }

  #setAside(id: string, error: unknown): Error {
    const { definition, store, problems } = this.habitat
    const key = this.keyOf(id)
    const reason = messageOf(error).replace(/(?<![.。])$/, '.')
    const failure = fail('instance.aside', { instance: `${definition.name}/${id}`, reason })
    this.#aside.add(id)
    problems.report(key, failure)
    // The problem above still shows it, if the disk refuses this note.
    store.setAside(key, { machine: definition.name, id, fault: faultOf(failure) }).catch(() => {})
    return failure
  }
}
