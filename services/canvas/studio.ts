/** Everything behind the canvas's routes and tasks, put together on first use. */
import type { Context } from '@deepseek-ai/cordis'
import type { answer, Place } from '../../machines/canvas/answer.machine.ts'
import type { approval } from '../../machines/canvas/approval.machine.ts'
import type { replay } from '../../machines/canvas/replay.machine.ts'
import type { Flow } from '../engine/types.ts'
import { Answers } from './answers.ts'
import { generate } from './generate.ts'
import { Library } from './library.ts'
import { replays, type Replays } from './replays.ts'

export interface Flows {
  readonly answer: Flow<typeof answer>
  readonly replay: Flow<typeof replay>
  readonly approval: Flow<typeof approval>
}

export interface Studio {
  readonly ctx: Context
  readonly library: Library
  readonly answers: Answers
  readonly replays: Replays
  readonly generate: (place: Place, signal: AbortSignal) => Promise<void>
}

export async function openStudio(ctx: Context, prefix: string, flows: Flows): Promise<Studio> {
  const library = new Library(ctx.orrery, await ctx.orrery.collection('canvas'))
  const answers = new Answers(library, flows.answer, prefix)
  library.opened.subscribe((document) => {
    answers.endOrphans(document).catch((error) => ctx.orrery.report(`canvas ${document.id}`, error))
  })
  await library.recover()
  return {
    ctx,
    library,
    answers,
    replays: replays(ctx, library, answers, flows.replay),
    generate: (place, signal) => generate(ctx, library, place, signal),
  }
}
