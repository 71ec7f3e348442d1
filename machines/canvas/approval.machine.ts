/** One request for permission. Every way out of `pending` is final, and only `allow.chosen` grants. */
import { setup } from 'xstate'
import { task } from '../engine/task.ts'

export interface Asked {
  readonly tool: string
  readonly session: string
}

type Event = { type: 'allow.chosen' | 'reject.chosen' | 'request.withdrawn' | 'watchers.left' }

export const approval = setup({
  types: { context: {} as Asked, events: {} as Event, input: {} as Asked },
  /** Lasts as long as the process that the asking turn runs in, so a crash fails it. */
  actors: { hold: task() },
  delays: { patience: 20 * 60_000 },
}).createMachine({
  id: 'approval',
  context: ({ input }) => input,
  initial: 'pending',
  states: {
    pending: {
      invoke: { id: 'hold', src: 'hold', onError: 'withdrawn' },
      after: { patience: 'expired' },
      on: {
        'allow.chosen': 'allowed',
        'reject.chosen': 'rejected',
        'request.withdrawn': 'withdrawn',
        'watchers.left': 'handedBack',
      },
    },
    allowed: { type: 'final' },
    rejected: { type: 'final' },
    handedBack: { type: 'final' },
    withdrawn: { type: 'final' },
    expired: { type: 'final' },
  },
})
