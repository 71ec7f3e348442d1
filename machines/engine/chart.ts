/** Checks that a machine can be persisted, and readies it for the kernel. */
import type { AnyStateMachine, AnyStateNode, UnknownAction } from 'xstate'
import { fail } from './failures.ts'
import { task } from './task.ts'

const MAX_MICROSTEPS = 1000

const PURE_ACTIONS = new Set(['assign', 'raise', 'cancel', 'enqueueActions'].map((name) => `xstate.${name}`))

/** Finds `spawn` where a function takes or calls it. The kernel catches the spawns that this misses. */
const SPAWNS = /^[^)]*[{,]\s*spawn\s*[,:}]|\bspawn\(/

export const NO_CHILDREN =
  'Open a separate instance for each child, or invoke a task: invoke: { id, src, onDone, onError }.'

/** The fix for an action that acts on the world, which a replay would repeat. */
export function actionFix(type: string): string {
  if (/^xstate\.(spawnChild|stopChild)$/.test(type)) return NO_CHILDREN
  if (type === 'xstate.sendTo') return 'Use raise() to reach this machine, or a task to reach another.'
  if (/^xstate\.(emit|log)$/.test(type)) return 'Subscribe to instance.changes or ctx.orrery.commits instead.'
  return 'Move its work into a task (invoke: { id, src, onDone, onError }) or a resource.'
}

export function nodesOf(node: AnyStateNode): AnyStateNode[] {
  return [node, ...Object.values(node.states).flatMap(nodesOf)]
}

function actionsOf(node: AnyStateNode): UnknownAction[] {
  const transitions = [...node.transitions.values(), node.always ?? []].flat()
  if (node.type === 'compound') transitions.push(node.initial)
  return [...node.entry, ...node.exit, ...transitions.flatMap(({ actions }) => actions)]
}

const spawns = (code: unknown): boolean =>
  typeof code === 'function'
    ? SPAWNS.test(String(code))
    : Object.values(code ?? {}).some((field) => typeof field === 'function' && spawns(field))

function* obstacles(machine: AnyStateMachine, tasks: readonly string[]): Generator<string> {
  const { actions, delays } = machine.implementations
  if (spawns(machine.config.context)) yield `its context spawns a child. ${NO_CHILDREN}`

  for (const node of nodesOf(machine.root)) {
    const state = `state "${node.id}"`
    for (const action of actionsOf(node)) {
      const name =
        typeof action === 'function' ? undefined : typeof action === 'string' ? action : action.type
      const { type = '', assignment } = Object(name === undefined ? action : actions[name])
      if (!PURE_ACTIONS.has(type))
        yield `${state} runs ${name ?? (type || 'an inline action')}. ${actionFix(type)}`
      if (spawns(assignment)) yield `${state} spawns a child. ${NO_CHILDREN}`
    }
    for (const { id, src, systemId, onSnapshot } of node.invoke) {
      if (typeof src !== 'string' || src.startsWith('xstate.invoke.')) {
        yield `${state} invokes inline logic. Name it: invoke: { src: 'work' }, with tasks: { work: { repeatable, run } }.`
      } else if (!tasks.includes(src)) {
        yield `${state} invokes "${src}", which is no task. Register it: tasks: { ${src}: { repeatable, run } }.`
      }
      if (systemId || onSnapshot)
        yield `${state} treats "${id}" as a live actor. Remove systemId and onSnapshot.`
      if (!node.transitions.has(`xstate.error.actor.${id}`)) {
        yield `${state} invokes "${id}" without onError. Add it: a task can fail, or be cut off by a crash.`
      }
    }
    for (const { delay } of node.after) {
      if (typeof delay === 'string' && !(delay in delays)) {
        yield `${state} waits for "${delay}", which is no delay. Add it: setup({ delays: { ${delay}: 1000 } }).`
      }
    }
  }
}

/** A copy of the machine whose actors run nothing and whose loops are bounded. Throws on the first obstacle. */
export function prepareChart(
  name: string,
  machine: AnyStateMachine,
  tasks: readonly string[],
): AnyStateMachine {
  const [reason] = obstacles(machine, tasks)
  if (reason) throw fail('machine.unsupported', { machine: name, reason })
  const chart = machine.provide({ actors: Object.fromEntries(tasks.map((src) => [src, task()])) })
  chart.options = { maxIterations: Math.min(machine.options?.maxIterations ?? Infinity, MAX_MICROSTEPS) }
  return chart
}
