/** The static data's part of the EVE row. */
import type { Context } from '@deepseek-ai/cordis'
import { fail } from '../../machines/sde/failures.ts'
import type { SdeReader } from '../../machines/sde/static-data.ts'
import type { SdeConfig } from './config.ts'

export { sdeConfigFields } from './config.ts'

export async function mountSde(_ctx: Context, config: SdeConfig): Promise<SdeReader> {
  return {
    language: config.sdeLanguage ?? 'en',
    current: async () => undefined,
    require: () => Promise.reject(fail('sde.not-installed')),
  }
}
