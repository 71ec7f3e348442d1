import type {} from '@deepseek-ai/cordis'
import type { Orrery } from './types.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    orrery: Orrery
  }
}
