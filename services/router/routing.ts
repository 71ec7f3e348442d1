/** The `mode` machine on the engine, with an open instance for each live agent. */
import type { Context } from '@deepseek-ai/cordis'
import * as Schema from 'effect/Schema'
import { matchesState } from 'xstate'
import { faultOf } from '../../machines/common/failure.ts'
import type { Cause } from '../../machines/engine/records.ts'
import { classify } from '../../machines/router/classifier/classify.ts'
import { fail } from '../../machines/router/failures.ts'
import {
  modeMachine,
  presentedForm,
  type ModeContext,
  type Policy,
  type Verdict,
} from '../../machines/router/mode.machine.ts'
import type { Flow, Instance } from '../engine/types.ts'
import { forEachAgent, holdUntil, idOf, isSubagent, promptsOf, type Agent } from '../host/agents.ts'
import { formOf, hasCodeRuntime, presentAs } from '../host/presentation.ts'
import { Form, type Config } from './config.ts'

const PROMPTS_LOOKED_BACK = 50
/** A session that comes back later than this has its latest task classified again. A pin is kept for good. */
const UNPINNED_KEPT_MS = 90 * 24 * 3_600_000

const StoredContext = Schema.Struct({ policy: Schema.Struct({ defaultMode: Form }), announced: Form })

export type Mode = Instance<typeof modeMachine>

interface Adoption {
  readonly agent: Agent
  /** Tells a resumed agent from the one before it, whose declaration went with it. */
  readonly serial: number
  opening?: Promise<Mode>
  mode?: Mode
}

export class Routing {
  readonly #ctx: Context
  readonly #config: Config
  readonly #policy: Policy
  readonly #flow: Flow<typeof modeMachine>
  readonly #adopted = new Map<string, Adoption>()
  #serial = 0

  constructor(ctx: Context, config: Config) {
    const { auto = true, defaultMode = 'native', forceMode = 'auto' } = config
    this.#ctx = ctx
    this.#config = config
    this.#policy = { auto, defaultMode, force: forceMode === 'auto' ? undefined : forceMode }
    this.#flow = ctx.orrery.register({
      name: 'mode',
      version: 1,
      machine: modeMachine,
      validate: Schema.decodeUnknownSync(StoredContext),
      retention: {
        rows: 200,
        idleFor: ({ context }) => (context.chosen ? Infinity : UNPINNED_KEPT_MS),
      },
      resources: (snapshot, id) => {
        const [adoption, form] = [this.#adopted.get(id), presentedForm(snapshot)]
        if (!adoption || !form) return {}
        const acquire = () => presentAs(ctx, adoption.agent, form)
        return { presentAs: { key: `${form} #${adoption.serial}`, acquire } }
      },
    })
    forEachAgent(ctx, (agent) =>
      isSubagent(agent) && !config.applyToSubagents ? undefined : this.#adopt(agent),
    )
  }

  routes(agent: Agent): boolean {
    return this.#adopted.has(idOf(agent))
  }

  /** The agent's instance, if it is open now. */
  modeOf(id: string): Mode | undefined {
    return this.#adopted.get(id)?.mode
  }

  /** The agent's instance. If it could not be opened before, this tries again, and throws why not. */
  async open(agent: Agent | undefined): Promise<Mode> {
    const adoption = agent && this.#adopted.get(idOf(agent))
    if (!adoption) throw fail('mode.not-routed')
    adoption.opening ??= this.#attach(adoption).catch((error) => {
      adoption.opening = undefined
      throw error
    })
    return adoption.opening
  }

  /** Undefined for a continuation, and whenever `auto` is off. */
  verdictOn(text: string): Verdict | undefined {
    const verdict = this.#policy.auto ? classify(text, this.#config) : undefined
    return verdict && verdict.mode !== 'keep' ? { ...verdict, mode: verdict.mode } : undefined
  }

  /** The verdict on the latest message that is a task of its own. */
  currentVerdict(agent: Agent): Verdict | undefined {
    for (const text of promptsOf(agent).take(PROMPTS_LOOKED_BACK)) {
      const verdict = this.verdictOn(text)
      if (verdict) return verdict
    }
    return undefined
  }

  checkRuntime(mode: Mode, cause: Cause): void {
    const obstacle = hasCodeRuntime(this.#ctx) ? undefined : faultOf(fail('mode.no-runtime'))
    mode.send({ type: 'runtime.checked', obstacle }, cause)
  }

  #adopt(agent: Agent): () => void {
    const id = idOf(agent)
    const adoption: Adoption = { agent, serial: ++this.#serial }
    this.#adopted.set(id, adoption)
    let resolved = () => {}
    const ready = this.open(agent).catch((error) => {
      if (this.#adopted.get(id) === adoption) resolved = this.#ctx.orrery.report(`mode/${id}`, error)
    })
    holdUntil(agent, ready)
    return () => {
      if (this.#adopted.get(id) === adoption) this.#adopted.delete(id)
      adoption.mode?.close()
      resolved()
    }
  }

  async #attach(adoption: Adoption): Promise<Mode> {
    const { agent } = adoption
    const id = idOf(agent)
    const cause: Cause = { kind: 'event', ref: 'agent/created', session: id }
    const input = {
      policy: this.#policy,
      inherited: formOf(this.#ctx, agent),
      verdict: this.currentVerdict(agent),
    }
    const pin = await this.#inheritedPin(agent)
    const mode = await this.#flow.open(id, input, cause)
    if (this.#adopted.get(id) !== adoption) {
      mode.close()
      throw fail('mode.not-routed')
    }
    adoption.mode = mode
    mode.changes.subscribe({ complete: () => (adoption.mode = adoption.opening = undefined) })
    this.checkRuntime(mode, cause)
    mode.send({ type: 'agent.attached', policy: this.#policy }, cause)
    if (pin) mode.send({ type: 'user.pinned', form: pin }, { ...cause, ref: 'fork' })
    return mode
  }

  /** The person's pin on the session that a new fork continues. From then on each has its own. */
  async #inheritedPin(agent: Agent): Promise<ModeContext['chosen']> {
    const parent = !isSubagent(agent) && agent.session.header.parentSession
    if (!parent || (await this.#flow.head(idOf(agent)))) return undefined
    const { saved } = (await this.#flow.head(parent)) ?? {}
    if (!saved || !matchesState('chooser.free.pinned', saved.value)) return undefined
    return (saved.context as Partial<ModeContext>).chosen
  }
}
