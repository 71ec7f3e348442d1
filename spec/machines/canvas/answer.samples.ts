export const input = { canvas: 'c', node: 'n', version: 'v' }

const failed = (id, code) => ({ type: `xstate.error.actor.${id}`, error: { code, params: {} } })

export const events = [
  ...['awaitParents', 'generate', 'record'].map((id) => ({ type: `xstate.done.actor.${id}` })),
  failed('awaitParents', 'task.outcome-unknown'),
  failed('generate', 'answer.cut'),
  failed('generate', 'model.failed'),
  failed('record', 'store.closed'),
  { type: 'stop.requested' },
  { type: 'approval.asked' },
  { type: 'approvals.settled' },
]
