/** Finds an explicit request for a form. A question about a form is not one. */
import type { Prose } from './prose.ts'

const PTC = String.raw`(?<![\w-])(?:ptc|run_code|code[ -]mode|programmatic tool[ -]call(?:s|ing))(?![\w-])|代码模式|程序化(?:工具)?调用`
const NATIVE = String.raw`(?<!react )\bnative(?= ?(?:mode|form|tool|模式|工具|方式|[,.;:!。吧来]|$|for (?:this|now)|please))|(?:normal|regular|plain|direct|ordinary) tool[ -]calls?|(?:原生|普通)的?(?:模式|工具调用)|原生(?=[,。吧]|$)`
const VERB = String.raw`(?:\b(?:use|using|(?:switch|change|go|back|over|mode|move|stick) (?:to|into|with)|(?:stay|this|it|work|run) (?:in|on|with|via)|go|enable|enter|turn on|^in)|用|切换?[到成回为]?|换[到成回]|改[成为回]|回到|开启|启用|进入|保持|走) ?(?:the |a |one |a single )?`
const request = (form: string) =>
  new RegExp(`${VERB}(?:${form})|^(?:please |请)?(?:${form}) ?(?:mode|模式)?(?: ?please|吧)? ?(?:[,.:!。]|$)`)

const REQUESTS = { ptc: request(PTC), native: request(NATIVE) }
const QUESTION =
  /^(?:what|why|when|how|which|should|is|are|does|did|do (?:i|you|we)|would it|if)\b|\b(?:explain|whether|document|describe)\b|什么|为啥|怎么|如何|是否|是不是|要不要|会不会|区别|解释|介绍/

/** The form that the last such request names. */
export function requestedForm({ asked }: Prose): 'ptc' | 'native' | undefined {
  for (const sentence of asked.split(/[.!?;。\n]/).reverse()) {
    if (QUESTION.test(sentence.trim())) continue
    for (const form of ['native', 'ptc'] as const) if (REQUESTS[form].test(sentence.trim())) return form
  }
  return undefined
}
