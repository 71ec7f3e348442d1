/** Answers stale nodes again, one at a time and parents first. It never resumes by itself after a crash. */
import { assign, setup } from 'xstate'
import { task } from '../engine/task.ts'

interface Input {
  readonly canvas: string
  readonly nodes: readonly string[]
}

export interface Step {
  readonly canvas: string
  readonly node: string
}

export const replay = setup({
  types: {
    context: {} as Input & { readonly done: number },
    events: {} as { type: 'stop.requested' },
    input: {} as Input,
  },
  /** Gives whether the node now has a whole, fresh answer. */
  actors: { refresh: task<boolean, Step>() },
  actions: { count: assign({ done: ({ context }) => context.done + 1 }) },
}).createMachine({
  id: 'replay',
  context: ({ input }) => ({ ...input, done: 0 }),
  initial: 'refreshing',
  states: {
    refreshing: {
      invoke: {
        id: 'refresh',
        src: 'refresh',
        input: ({ context }) => ({ canvas: context.canvas, node: context.nodes[context.done]! }),
        onDone: [
          { guard: ({ event }) => !event.output, target: 'interrupted' },
          {
            guard: ({ context }) => context.done + 1 < context.nodes.length,
            target: 'refreshing',
            reenter: true,
            actions: 'count',
          },
          { target: 'done', actions: 'count' },
        ],
        onError: 'interrupted',
      },
      on: { 'stop.requested': 'stopped' },
    },
    done: { type: 'final' },
    stopped: { type: 'final' },
    interrupted: { type: 'final' },
  },
})
