import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-system-prompt'
import type { Agent } from './agents.ts'

/** The host reads `{{word}}` in prompt text as a variable, and fails every turn on an unknown one. */
export const literal = (text: string): string => text.replaceAll(/\{(?=\{)/g, '{ ')

/** Adds a section to the system prompt. Empty text adds nothing. */
export function addPromptSection(
  ctx: Context,
  name: string,
  text: (agent: Agent | undefined) => string,
): void {
  ctx.systemPrompt.section({ name, order: 150, text: ({ agent }) => literal(text(agent)) })
}
