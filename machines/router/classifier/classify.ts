/** Which tool form suits a message. docs/classifier.md describes the model. */
import { decide, type Classification, type ClassifyOptions, type Model } from './decide.ts'
import weights from './weights.generated.json' with { type: 'json' }

export { DEFAULT_THRESHOLD, type Classification, type ClassifyOptions } from './decide.ts'
export { wordReason, wordReasons } from './reasons.ts'

let model: Model | undefined

/** Pure, and bounded in time whatever the length of the text. */
export function classify(text: string, options?: ClassifyOptions): Classification {
  model ??= { task: new Map(Object.entries(weights.task)), keep: new Map(Object.entries(weights.keep)) }
  return decide(model, text, options)
}
