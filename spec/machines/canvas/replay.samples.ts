export const input = { canvas: 'c', nodes: ['a', 'b'] }

export const events = [
  { type: 'xstate.done.actor.refresh', output: true },
  { type: 'xstate.done.actor.refresh', output: false },
  { type: 'xstate.error.actor.refresh', error: { code: 'task.outcome-unknown', params: {} } },
  { type: 'stop.requested' },
]
