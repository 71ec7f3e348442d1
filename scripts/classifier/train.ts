/** Writes the classifier's weights. The same prompts always give the same file. */
import { writeFileSync } from 'node:fs'
import { readExamples } from './examples.ts'
import { fit, weightsOf } from './fit.ts'

const examples = readExamples()
const model = fit(examples)
writeFileSync(
  new URL('../../machines/router/classifier/weights.generated.json', import.meta.url),
  `${JSON.stringify(weightsOf(model), null, 1)}\n`,
)
console.log(`${examples.length} prompts gave ${model.task.size + model.keep.size} weights.`)
