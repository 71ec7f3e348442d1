/** Gets a session ready for a canvas question: continued, forked, or fresh. The one that was mirrored is never rewritten. */
import type { Context } from '@deepseek-ai/cordis'
import { stat } from 'node:fs/promises'
import { expandPath } from '../../data/common/paths.ts'
import { transcriptOf, type AgentPlan } from '../../machines/canvas/agent-plan.ts'
import type { Part } from '../../machines/canvas/context.ts'
import { fail } from '../../machines/canvas/failures.ts'
import { faultOf } from '../../machines/common/failure.ts'
import { isIdle } from '../host/agent-turn.ts'
import {
  createSession,
  forkSession,
  injectContext,
  readSession,
  replaceTurns,
  turnBounds,
  wakeSession,
  type SessionLog,
} from '../host/sessions.ts'

export interface Prepared {
  readonly session: string
  /** The parts that the session got as text. Their images go with the question. */
  readonly given: readonly Part[]
}

/** Where a message's harness turn is. It is `last` in that turn unless the person steered after it. */
function locate({ events }: SessionLog, messageId: string) {
  const seq = events.find(({ type, data }) => type === 'user/message' && data.id === messageId)?.seq
  const turns = turnBounds(events)
  const turn = seq === undefined ? undefined : turns.findLast(({ startSeq }) => startSeq <= seq)
  if (turn?.endSeq == null) return undefined
  const steered = events.some(
    (event) =>
      event.seq > seq! &&
      event.seq < turn.endSeq! &&
      event.type === 'user/message' &&
      event.data.source?.kind === 'user',
  )
  // A replacement made since then, other than a compaction, is something that the canvas does not show.
  const replaced = events.some(
    ({ seq: at, surfaceOp, data }) =>
      at > turn.endSeq! && typeof surfaceOp === 'object' && !/compact/.test(JSON.stringify(data.source)),
  )
  return { turn: turn.turn, last: !steered, tail: turn === turns.at(-1) && !replaced }
}

/** Gives undefined in place of one kind of failure. */
const unless = (code: string) => (error: unknown) => {
  if (faultOf(error).code !== code) throw error
  return undefined
}

/** The first that exists. A person may have typed one with `~`, or pasted it in quotes. */
export async function firstFolder(named: readonly string[]): Promise<string> {
  const folders = named.map((folder) => expandPath(folder.replace(/^(["'])(.*)\1$/, '$2')))
  for (const folder of folders) if ((await stat(folder).catch(() => undefined))?.isDirectory()) return folder
  // Working somewhere else unasked would be worse.
  if (folders[0]) throw fail('answer.no-folder', { folder: folders[0] })
  return process.cwd()
}

/** `claim` gives false if another canvas question is about to continue that session. */
export async function prepareSession(
  ctx: Context,
  plan: AgentPlan,
  claim: (session: string) => boolean,
): Promise<Prepared> {
  const { anchor, intact, whole } = plan
  async function adding(session: string, given: readonly Part[]): Promise<Prepared> {
    if (given.length > 0) await injectContext(ctx, session, [transcriptOf(given)])
    return { session, given }
  }
  async function replacing(session: string, given: readonly Part[], fromTurn?: number): Promise<Prepared> {
    // A new fork can be busy for a moment with upkeep, and a replacement is refused until that is over.
    await (await wakeSession(ctx, session)).whenIdle()
    await replaceTurns(ctx, session, { fromTurn, texts: [transcriptOf(given)] })
    return { session, given }
  }

  const log = anchor && (await readSession(ctx, anchor.session).catch(unless('session.not-found')))
  const at = log && locate(log, anchor.id)
  if (!at) return adding(await createSession(ctx, await firstFolder(plan.folders)), whole)

  const kept = intact && locate(log, intact.turn.id)
  const untouched = kept?.last && kept.turn === at.turn
  const { id: source } = log.header
  if (untouched && at.tail && isIdle(await wakeSession(ctx, source)) && claim(source))
    return adding(source, intact!.rest)

  const { id: fork } = await forkSession(ctx, source, { afterTurn: at.turn })
  if (untouched) return adding(fork, intact!.rest)
  // A compaction may have merged the untouched turns with the others.
  const partly =
    kept?.last &&
    kept.turn < at.turn &&
    (await replacing(fork, intact!.rest, kept.turn + 1).catch(unless('session.merged')))
  return partly || replacing(fork, whole)
}
