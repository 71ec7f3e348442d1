/** The page's side of the messages between the harness's app and the canvas in its frame. */
import type { FromCanvas, ToCanvas } from '../../../machines/canvas/protocol.ts'
import { WINDOW_SOURCE } from '../../../machines/canvas/protocol.ts'
import { update } from '../state.ts'

export const framed = window.parent !== window

export function toApp(message: FromCanvas): void {
  if (framed) window.parent.postMessage({ source: WINDOW_SOURCE, ...message }, location.origin)
}

export function listenToApp(): void {
  addEventListener('message', ({ origin, source, data }: MessageEvent<ToCanvas & { source?: string }>) => {
    if (origin !== location.origin || source !== window.parent || data?.source !== WINDOW_SOURCE) return
    if (data.type === 'td:current-session') update({ chat: data.session })
    if (data.type === 'td:view') update({ view: data })
  })
  toApp({ type: 'td:request-current' })
}

/** Sends the chat to a session, and by default shows it. */
export const showInChat = (session: string, close = true): void =>
  toApp({ type: 'td:select-session', session, close })
