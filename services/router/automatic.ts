/** Routes each task as its turn opens, and tells the model what it needs to know about the form. */
import type { Context } from '@deepseek-ai/cordis'
import type { Cause } from '../../machines/engine/records.ts'
import { presentedForm, sourceOf, type ModeSnapshot } from '../../machines/router/mode.machine.ts'
import { repeatWatcher } from '../../machines/router/repeats.ts'
import { idOf, languageOf } from '../host/agents.ts'
import { beforeStep, onDirectCall, onStepEnd, onTask } from '../host/turns.ts'
import type { Routing } from './routing.ts'
import { announcement, loopHint, newTaskHint, suggestion } from './wording.ts'

/** What lasts for one turn. */
interface Turn {
  readonly repeats: ReturnType<typeof repeatWatcher>
  hint?: string
}

const modelMaySwitch = (snapshot: ModeSnapshot) =>
  !['config', 'user'].includes(sourceOf(snapshot)) && !snapshot.context.obstacle && !snapshot.context.failure

export function routeAutomatically(ctx: Context, routing: Routing): void {
  const turns = new Map<string, Turn>()
  const turnOf = (id: string) => turns.get(id) ?? turns.set(id, { repeats: repeatWatcher() }).get(id)!
  const causeOf = (ref: string, session: string): Cause => ({ kind: 'event', ref, session })

  // Nothing may be awaited here: the request is built as soon as this returns.
  onTask(ctx, (agent, text) => {
    const id = idOf(agent)
    const mode = routing.modeOf(id)
    if (!mode) return
    const cause = causeOf('agent/inbox/claimed', id)
    routing.checkRuntime(mode, cause)
    const verdict = routing.verdictOn(text)
    if (!verdict) return
    const { snapshot } = mode.send({ type: 'task.classified', verdict }, cause)
    const overruled =
      sourceOf(snapshot) === 'model' && verdict.sure && verdict.mode !== presentedForm(snapshot)
    if (overruled && modelMaySwitch(snapshot)) turnOf(id).hint = newTaskHint(verdict.mode)
  })

  onDirectCall(ctx, (agent, tool, args) => {
    const snapshot = routing.modeOf(idOf(agent))?.snapshot
    if (!snapshot || presentedForm(snapshot) !== 'native' || !modelMaySwitch(snapshot)) return
    const turn = turnOf(idOf(agent))
    if (turn.repeats(tool, args)) turn.hint = loopHint(tool)
  })

  onStepEnd(ctx, (id, turnEnded) => {
    if (turnEnded) turns.delete(id)
    const mode = routing.modeOf(id)
    if (mode?.snapshot.matches({ step: 'underway' }))
      mode.send({ type: 'step.ended' }, causeOf('step/end', id))
  })

  beforeStep(ctx, (agent) => {
    const id = idOf(agent)
    const mode = routing.modeOf(id)
    const form = mode && presentedForm(mode.snapshot)
    if (!form) return []
    const turn = turnOf(id)
    const { hint } = turn
    turn.hint = undefined
    if (form === mode.snapshot.context.announced)
      return hint ? [suggestion(hint, languageOf(ctx, agent))] : []
    mode.send({ type: 'switch.announced', form }, causeOf('agent/pre-step', id))
    return [announcement(form, languageOf(ctx, agent))]
  })
}
