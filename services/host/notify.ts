/** Telling a session something that happened while nobody was asking. */
import type { Context } from '@deepseek-ai/cordis'
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import { notice } from './agents.ts'
import { flushSession, liveSession, wakeSession, type SessionEvent } from './sessions.ts'

export interface Notice {
  /** A session gets at most one notice with this id, however often it is offered. */
  readonly id: string
  readonly text: string
  readonly summary: string
  /** Whether the model is to answer it. */
  readonly wake: boolean
}

const carries = ({ type, data }: SessionEvent, id: string): boolean =>
  type === 'user/message'
    ? data.id === id
    : type === 'agent/inbox/spliced' && JSON.stringify(data).includes(`"${id}"`)

/** Resumes the session if need be, and resolves once the notice is in its log on disk. */
export async function notifySession(ctx: Context, session: string, { id, text, summary, wake }: Notice) {
  const agent = await wakeSession(ctx, session)
  const message = { ...notice(agent, text, summary), id } as UserMessage
  // An injected message would stay unseen until the next turn. An appended one shows at once, but only between turns.
  const append = async () => agent.session.append('user/message', message, { surfaceOp: 'append' })
  await agent.whenIdle()
  if (!liveSession(ctx, session)?.events.some((event) => carries(event, id))) {
    if (wake) agent.followup(message)
    else await agent.runMaintenance(append)
  }
  await flushSession(ctx, session)
}
