/** The work of one answer: build the context, make one call, and write what comes back onto the node. */
import type { Context } from '@deepseek-ai/cordis'
import type { Place } from '../../machines/canvas/answer.machine.ts'
import { buildContext, isImage, type Part } from '../../machines/canvas/context.ts'
import { fail } from '../../machines/canvas/failures.ts'
import { feedsOf } from '../../machines/canvas/fingerprint.ts'
import { versionOf } from '../../machines/canvas/node.ts'
import { setVersion } from '../../machines/canvas/operations.ts'
import { faultOf } from '../../machines/common/failure.ts'
import { findModel, streamModel, type ModelMessage } from '../host/models.ts'
import type { Library } from './library.ts'
import { Scribe } from './scribe.ts'

function messageOf({ role, text, attachment }: Part): ModelMessage {
  const images =
    attachment && isImage(attachment) ? [{ data: attachment.content, mimeType: attachment.type }] : []
  return { role, text, images }
}

export async function generate(
  ctx: Context,
  library: Library,
  place: Place,
  signal: AbortSignal,
): Promise<void> {
  const { graph } = library.open(place.canvas)
  const node = { ...graph.node(place.node), current: place.version }
  const messages = buildContext(graph, node).map(messageOf)
  const basis = feedsOf(graph, node.id)
  const model = await findModel(
    ctx,
    versionOf(node).model,
    messages.some(({ images }) => images?.length),
  )

  const scribe = new Scribe(library, place)
  // On a stop, the text in hand is queued ahead of the record that ends the answer.
  signal.addEventListener('abort', () => void scribe.flush().catch(() => {}))
  scribe.add(setVersion(node.id, place.version, { basis, model: model.id }))
  try {
    for await (const piece of streamModel(ctx, model, messages, signal)) {
      if (signal.aborted) return
      if ('text' in piece) scribe.text(piece.text)
      else if ('reasoning' in piece) scribe.text('', piece.reasoning)
      else scribe.add(setVersion(node.id, place.version, piece))
    }
  } catch (error) {
    const { code, params } = faultOf(error)
    throw scribe.started ? fail('answer.cut', { message: params.message ?? code }) : error
  } finally {
    await scribe.flush()
  }
}
