/**
 * The stand-in for the model. A script is `(request) => reply`, possibly async.
 *
 * request: `{ prompt, system, messages: [{ role, text }], tools: [name], results: [text], raw }`, where
 *   `prompt` is the person's latest message and `results` are the tool results since then.
 * reply: a string; `{ text, reasoning, calls: [{ name, args }] }`; or an async iterable of such pieces,
 *   which is streamed, and cut off if it throws.
 */
import { LlmAdapter } from '@deepseek-ai/dsh-llm'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

/** The wire format has no message source, so there injected context is told by how it starts. */
const INJECTED = /^(Current runtime context|<system-reminder>|\[Orrery\])/

function textOf(content) {
  if (!Array.isArray(content)) return content ?? ''
  return content.map((block) => block.text ?? textOf(block.content)).join('')
}

function describe(raw) {
  const all = raw.messages.map((message) => {
    const text = textOf(message.content)
    const role = message.source?.kind === 'tool' ? 'tool' : message.role
    const typed = message.source ? message.source.kind === 'user' : role === 'user' && !INJECTED.test(text)
    return { role, text, typed }
  })
  const asked = all.findLastIndex((message) => message.typed)
  return {
    prompt: all[asked]?.text ?? '',
    system: raw.system ?? all.find(({ role }) => role === 'system')?.text ?? '',
    messages: all.filter(({ role }) => role !== 'system').map(({ role, text }) => ({ role, text })),
    tools: (raw.tools ?? []).map((tool) => (tool.function ?? tool).name),
    results: all.slice(asked + 1).flatMap(({ role, text }) => (role === 'tool' ? [text] : [])),
    raw,
  }
}

async function* play(model, raw) {
  const request = describe(raw)
  model.requests.push(request)
  const reply = await model.script(request)
  for await (const piece of reply[Symbol.asyncIterator] ? reply : [reply]) {
    yield typeof piece === 'string' ? { text: piece } : piece
  }
}

/** A script that makes the given calls one step at a time, then answers "done". */
export const calling =
  (...calls) =>
  ({ results }) =>
    results.length < calls.length ? { calls: [calls[results.length]] } : 'done'

/** The model as an adapter inside the process. Assign `script` to change it; `requests` records all. */
export class ScriptedAdapter extends LlmAdapter {
  requests = []

  constructor(script) {
    super()
    this.script = script
  }

  async listModels(provider) {
    return [{ provider, id: 'scripted', name: 'Scripted', inputModalities: ['text'] }]
  }

  async *stream(options) {
    const blocks = []
    for await (const { calls = [], ...texts } of play(this, options)) {
      for (const type of ['reasoning', 'text']) {
        if (!texts[type]) continue
        if (blocks.at(-1)?.type !== type) {
          yield { type: 'block-start', index: blocks.push({ type, text: '' }) - 1, blockType: type }
        }
        blocks.at(-1).text += texts[type]
        yield { type: `${type}-delta`, index: blocks.length - 1, text: texts[type] }
      }
      for (const { name, args = {} } of calls) {
        const block = { type: 'tool-call', id: randomUUID(), name, arguments: JSON.stringify(args) }
        yield { type: 'block-start', index: blocks.push(block) - 1, blockType: block.type }
      }
    }
    for (const [index, block] of blocks.entries()) yield { type: 'block-end', index, block }
    const kind = blocks.some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop'
    yield { type: 'finish', reason: { kind } }
  }
}

/** The model as a chat-completions server on loopback. It answers the host's title requests by itself. */
export async function serveModel(t, script, title = 'Scripted session') {
  const model = { script, requests: [], url: '' }
  const titles = { script: () => title, requests: [] }

  const server = createServer(async (request, response) => {
    const send = (delta, finish_reason = null) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`)
    try {
      const body = await json(request)
      const wantsTitle = !body.tools && /\btitle\b/i.test(describe(body).system)
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      let index = 0
      for await (const { text, reasoning, calls = [] } of play(wantsTitle ? titles : model, body)) {
        if (reasoning) send({ reasoning_content: reasoning })
        if (text) send({ content: text })
        for (const { name, args = {} } of calls) {
          const call = { name, arguments: JSON.stringify(args) }
          send({ tool_calls: [{ index: index++, id: randomUUID(), type: 'function', function: call }] })
        }
      }
      send({}, index > 0 ? 'tool_calls' : 'stop')
      response.end('data: [DONE]\n\n')
    } catch {
      // A script that throws stands for a connection that breaks.
      response.socket?.end()
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.defer(() => server.close().closeAllConnections())
  model.url = `http://127.0.0.1:${server.address().port}`
  return model
}
