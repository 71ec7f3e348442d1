import { memo } from 'react'
import { planAgentTurn } from '../../../machines/canvas/agent-plan.ts'
import type { Draft } from '../../../machines/canvas/edits.ts'
import { graph, state } from '../state.ts'
import { say } from '../words.ts'

/** Says in which session the agent would take a question. */
export const AgentRoute = memo(function AgentRoute({ draft: { node, wires } }: { draft: Draft }) {
  const present = wires.filter(({ source }) => graph().nodes.has(source))
  const { anchor, intact, folders } = planAgentTurn(graph(), node, present)
  const folder = folders[0] ?? state.chat?.cwd ?? say('hostFolder')
  const inSession = say(intact?.turn === anchor ? 'agentContinues' : 'agentForks')
  return <p className="agent-route faint">{anchor ? inSession : say('agentStarts', { folder })}</p>
})
