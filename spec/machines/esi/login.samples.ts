export const input = {
  server: 'global',
  clientId: 'client',
  redirect: 'http://127.0.0.1:32418/callback',
  via: 'callback',
  scopes: ['esi-skills.read_skills.v1'],
  url: 'http://127.0.0.1/authorize',
}

export const events = [
  { type: 'listener.ready' },
  {
    type: 'listener.failed',
    fault: { code: 'login.port', params: { address: '127.0.0.1', reason: 'in use' } },
  },
  { type: 'code.received' },
  { type: 'login.denied', fault: { code: 'login.denied', params: { reason: 'access_denied' } } },
  { type: 'cancel.requested' },
  { type: 'xstate.done.actor.redeem', output: { characterId: 1, name: 'Test Pilot', scopes: [] } },
  { type: 'xstate.error.actor.redeem', error: { code: 'sso.rejected', params: { reason: 'invalid_grant' } } },
]
