/** Orrery's own machines by name, for checking journals and drawing diagrams with no host running. */
import type { AnyStateMachine } from 'xstate'
import { answer } from '../../machines/canvas/answer.machine.ts'
import { approval } from '../../machines/canvas/approval.machine.ts'
import { replay } from '../../machines/canvas/replay.machine.ts'
import { modeMachine } from '../../machines/router/mode.machine.ts'
import { sdeMachine } from '../../machines/sde/sde.machine.ts'

export const BUILT_IN: Record<string, { version: number; machine: AnyStateMachine }> = {
  mode: { version: 1, machine: modeMachine },
  sde: { version: 1, machine: sdeMachine },
  answer: { version: 1, machine: answer },
  approval: { version: 1, machine: approval },
  replay: { version: 1, machine: replay },
}
