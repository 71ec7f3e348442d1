import type { Language } from '../../machines/common/language.ts'
import type { CardState } from '../../machines/esi/card.ts'
import type { settingsHook } from '../common/card.tsx'
import type { Say } from './words.ts'

export type UseSetting = ReturnType<typeof settingsHook>

type Ask = <Value>(method: 'POST' | 'DELETE', path: string, body?: unknown) => Promise<Value>

/** What each section of the card is given. */
export interface Panel {
  readonly state: CardState
  readonly language: Language
  readonly say: Say
  readonly useSetting: UseSetting
  /** Runs an action. If it fails, `error` says why until the next one. */
  readonly act: (work: (ask: Ask) => unknown) => Promise<void>
  readonly error: string
}

export const Alert = ({ text }: { text: string | undefined }) =>
  text && (
    <p className="orrery-error" role="alert">
      {text}
    </p>
  )
