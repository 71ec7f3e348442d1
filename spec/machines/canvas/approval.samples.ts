export const input = { tool: 'bash', session: 's' }

export const events = [
  { type: 'allow.chosen' },
  { type: 'reject.chosen' },
  { type: 'request.withdrawn' },
  { type: 'watchers.left' },
  { type: 'xstate.error.actor.hold', error: { code: 'task.outcome-unknown', params: {} } },
]
