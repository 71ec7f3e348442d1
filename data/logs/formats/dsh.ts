/** DeepSeek Harness, formats 0 to 4: a header, then events. A live session's events read the same way. */
import type { HarnessTurn } from '../../../machines/logs/turn.ts'
import { imagesIn, number, row, rows, text, textOf, time, type Row } from '../row.ts'
import type { Format, Question, Transcript } from '../transcript.ts'

const FAMILIES =
  /^(agent|agent-preset|approval|assistant|command|compaction|feedback|goal|hook|llm|permission|plan|request|sandbox|schedule|session|step|subagent|system|team|todo|tool|tool-workflow|web)\/|-chunks$/

interface Notes {
  /** The harness turn that is running, and whether a turn of ours stands for it yet. */
  running?: Omit<HarnessTurn, 'endSeq'>
  begun?: boolean
  seedLength?: number
  /** Whether the events are still those inherited from the parent, for logs without `seq`. */
  inSeed?: boolean
}

const notesOf = (log: Transcript) => log.memory.notes as Notes

function readHeader(header: Row, log: Transcript): void {
  const { session } = log
  if (session.cwd) return
  session.id = text(header.id) || session.id
  session.cwd = text(header.cwd)
  session.createdAt = time(header.createdAt)
  session.subagent = header.origin === 'subagent'
  if (text(header.parentSession)) session.parent = text(header.parentSession)
  notesOf(log).seedLength = number(header.seedLength)
  notesOf(log).inSeed = !!(header.seedLength || header.isSeeded)
}

function isInherited({ seq }: Row, log: Transcript): boolean {
  const { seedLength, inSeed } = notesOf(log)
  return typeof seq === 'number' && seedLength !== undefined ? seq < seedLength : !!inSeed
}

function begin(event: Row, question: Question, requestId: string, log: Transcript): void {
  const notes = notesOf(log)
  const { session } = log
  const author = (isInherited(event, log) && session.parent) || session.id
  const turn = log.ask({ identity: question.id || `${author}#${session.turns}`, ...question })
  if (notes.running) turn.harness = { ...notes.running, endSeq: null, ...(requestId && { requestId }) }
  notes.begun = true
}

/** A harness turn that no person started, such as a goal's next round, is still a turn. */
function ensureBegun(event: Row, log: Transcript): void {
  const { running, begun } = notesOf(log)
  if (running && !begun) begin(event, { text: '', askedBy: 'nobody' }, '', log)
}

function readUser(event: Row, { id, content, source }: Row, log: Transcript): void {
  const { kind, plugin, rpcId } = row(source)
  if (row(event.surfaceOp).op === 'replace') {
    const compacts = /compact/.test(text(plugin) + text(kind))
    return log.aside(compacts ? 'compaction' : 'replacement', textOf(content))
  }
  if (kind !== 'user') return
  const askedBy = log.session.subagent && !isInherited(event, log) ? 'agent' : 'person'
  begin(
    event,
    { id: text(id), text: textOf(content).trim(), images: imagesIn(content), askedBy },
    text(rpcId),
    log,
  )
  log.session.prompts++
}

function readAssistant(data: Row, log: Transcript): void {
  const message = row(data.message ?? data)
  for (const block of rows(message.content)) {
    if (block.type === 'text') log.say(text(block.text))
    if (block.type === 'reasoning') log.think(text(block.text))
  }
  const { model } = row(message.source ?? data.provenance)
  if (text(model)) log.turn.model = text(model)
}

function readResult(data: Row, log: Transcript): void {
  const message = row(data.message ?? data)
  const result = rows(message.content).find((block) => block.type === 'tool-result') ?? message
  const id = result.toolCallId ?? row(message.source).callId ?? data.callId
  log.settle(text(id), result.content, result.isError === true || !!data.error)
}

function readEnd(event: Row, { reason }: Row, log: Transcript): void {
  const notes = notesOf(log)
  if (notes.begun) {
    const { turn } = log
    const { kind } = row(reason)
    turn.ended = kind === 'error' ? 'failed' : kind === 'completed' ? 'completed' : 'aborted'
    if (turn.harness) turn.harness.endSeq = number(event.seq) ?? null
  }
  notes.running = notes.begun = undefined
}

export const dsh: Format = {
  ignores: /^\{"type":"(?:request\/header|assistant\/chunk|[a-z-]+-chunks|step\/\w+|system\/message)"/,
  read(event, log) {
    const data = row(event.data)
    const notes = notesOf(log)
    switch (event.type) {
      case 'session':
        readHeader(event, log)
        break
      case 'session/title':
        log.entitle(text(data.title), 2)
        break
      case 'subagent/descriptor':
        log.entitle(text(data.label), 3)
        break
      case 'session/end-seed':
        notes.inSeed = false
        break
      case 'turn/start':
        notes.running = { turn: number(data.turn) ?? 0, startSeq: number(event.seq) ?? null }
        notes.begun = false
        break
      case 'turn/end':
        readEnd(event, data, log)
        break
      case 'user/message':
        readUser(event, data, log)
        break
      case 'assistant/message':
        ensureBegun(event, log)
        readAssistant(data, log)
        break
      case 'tool/call':
        ensureBegun(event, log)
        log.call(text(data.callId), text(data.name), data.arguments)
        break
      case 'tool/result':
        readResult(data, log)
        break
      case 'tool/code-dispatch':
      case 'tool/ptc-dispatch':
        log.call(text(data.subCallId), text(data.name), data.arguments).via = 'program'
        log.settle(text(data.subCallId), data.content, data.isError === true)
        break
      default:
        return FAMILIES.test(text(event.type))
    }
    return true
  },
}
