export const input = undefined

export const events = [
  { type: 'load.requested', ids: ['get_status'], cap: 2 },
  { type: 'load.requested', ids: ['get_wars', 'get_incursions'], cap: 2 },
  { type: 'unload.requested', ids: ['get_status'] },
  { type: 'unload.requested' },
]
