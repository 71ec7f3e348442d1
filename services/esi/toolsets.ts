/** Operations loaded as native tools. Each agent's `toolset` instance is held for as long as the agent lives. */
import type { Context } from '@deepseek-ai/cordis'
import * as Schema from 'effect/Schema'
import { fail as failCommonly } from '../../machines/common/failure.ts'
import type { Cause } from '../../machines/engine/records.ts'
import { fail } from '../../machines/esi/failures.ts'
import { ToolsetContext, toolsetMachine } from '../../machines/esi/toolset.machine.ts'
import type { Flow, Instance } from '../engine/types.ts'
import { forEachAgent, holdUntil, idOf, type Agent } from '../host/agents.ts'
import type { ToolCall } from '../host/tools.ts'
import type { Bridge } from './bridge.ts'

const DAY_MS = 24 * 3_600_000

interface Holder {
  readonly agent: Agent
  /** Tells this agent's resources from those of an earlier agent of the same session. */
  readonly serial: string
  /** Registers one operation for the agent. Present once the catalog is loaded. */
  register?: (id: string) => () => void
  instance?: Promise<Instance<typeof toolsetMachine>> | undefined
}

export interface LoadArgs {
  readonly operation_ids?: readonly string[]
  readonly tag?: string
  readonly unload?: boolean
}

export class Toolsets {
  readonly #bridge: () => Promise<Bridge>
  readonly #flow: Flow<typeof toolsetMachine>
  readonly #holders = new Map<string, Holder>()
  #serial = 0

  constructor(ctx: Context, bridge: () => Promise<Bridge>) {
    this.#bridge = bridge
    this.#flow = ctx.orrery.register({
      name: 'toolset',
      version: 1,
      machine: toolsetMachine,
      validate: (context) => Schema.decodeUnknownSync(ToolsetContext)(context),
      retention: { rows: 50, idleFor: (snapshot) => (snapshot.matches('empty') ? 1 : 180) * DAY_MS },
      resources: ({ context }, session) => {
        const { register, serial: key } = this.#holders.get(session) ?? {}
        return Object.fromEntries(
          context.ids.map((id) => [id, register && { key, acquire: () => register(id) }]),
        )
      },
    })
    forEachAgent(ctx, (agent) => {
      const session = idOf(agent)
      const holder: Holder = { agent, serial: String(++this.#serial) }
      this.#holders.set(session, holder)
      const restored = this.#flow
        .head(session)
        .then(async (head) => head?.saved.value === 'loaded' && this.#open(holder))
      holdUntil(
        agent,
        restored.catch(
          (error) => this.#holders.get(session) === holder && ctx.orrery.report(`toolset/${session}`, error),
        ),
      )
      return () => {
        if (this.#holders.get(session) === holder) this.#holders.delete(session)
        // One that could not be opened has been reported, and holds nothing.
        holder.instance?.then((instance) => instance.close()).catch(() => {})
      }
    })
  }

  /** Loads or unloads, all or nothing, and gives the names of the tools that the agent then has. */
  async change({ operation_ids = [], tag, unload }: LoadArgs, { agent, cause }: ToolCall) {
    const holder = agent && this.#holders.get(idOf(agent))
    if (!holder) throw fail('esi.no-agent')
    const { catalog, server, config } = await (await this.#bridge()).realm()
    const { toolNameOf } = await import('./work.ts')
    const toolset = await this.#open(holder, cause)
    const before = toolset.snapshot.context.ids
    // What was loaded on the other server can still be unloaded.
    const named = operation_ids.map((id) => (unload && before.includes(id) ? id : catalog.get(id).id))
    const ids = [...named, ...(tag ? catalog.search(undefined, tag).map(({ id }) => id) : [])]
    if (ids.length === 0 && !unload)
      throw failCommonly('input.invalid', { problems: 'give operation_ids or tag' })

    const cap = config.maxMaterialized
    const { snapshot, durable } = toolset.send(
      unload
        ? { type: 'unload.requested', ids: ids.length > 0 ? ids : undefined }
        : { type: 'load.requested', ids, cap },
      cause,
    )
    if (!unload && !ids.every((id) => snapshot.context.ids.includes(id)))
      throw fail('esi.too-many-tools', { wanted: new Set([...before, ...ids]).size, cap })
    await durable
    return { server: server.name, loaded: snapshot.context.ids.map(toolNameOf), cap }
  }

  #open(holder: Holder, cause?: Cause) {
    const open = async () => {
      const [bridge, { registerLoaded }] = await Promise.all([this.#bridge(), import('./work.ts')])
      holder.register = await registerLoaded(bridge, holder.agent)
      return this.#flow.open(idOf(holder.agent), undefined, cause)
    }
    return (holder.instance ??= open().catch((error) => {
      holder.instance = undefined
      throw error
    }))
  }
}
