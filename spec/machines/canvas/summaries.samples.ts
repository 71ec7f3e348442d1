export const input = { canvas: 'c', model: 'p/m', total: 5 }

export const events = [
  { type: 'xstate.done.actor.summarise', output: { written: 0, tokens: 0, more: true } },
  { type: 'xstate.done.actor.summarise', output: { written: 1, tokens: 40, more: false } },
  { type: 'xstate.error.actor.summarise', error: { code: 'task.outcome-unknown', params: {} } },
  { type: 'stop.requested' },
]
