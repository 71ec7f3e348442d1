/** The static data's part of the EVE row: its machine, tools, routes and preferences. */
import type { Context } from '@deepseek-ai/cordis'
import { join } from 'node:path'
import { expandPath } from '../../data/common/paths.ts'
import type { Cause } from '../../machines/engine/records.ts'
import { SETTINGS_NAMESPACE } from '../../machines/sde/plan.ts'
import type { SdeReader } from '../../machines/sde/static-data.ts'
import { serve } from '../host/http/routes.ts'
import { registerSettings } from '../host/settings.ts'
import type { SdeConfig } from './config.ts'
import { Reader } from './reader.ts'
import { sdeRoutes } from './routes.ts'
import { registerReadTools, registerUpdateTools } from './tools.ts'
import { Updater } from './updater.ts'

export { sdeConfigFields } from './config.ts'

export async function mountSde(ctx: Context, config: SdeConfig): Promise<SdeReader> {
  const root = expandPath(config.dataRoot ?? join(ctx.orrery.stateDir, 'sde'))
  const reader = new Reader(root, config.sdeLanguage)
  ctx.effect(() => reader.close, 'static data')
  const updater = new Updater(ctx.orrery, { root, defaultSource: config.sdeUpdateSource })

  const cause: Cause = { kind: 'event', ref: `settings ${SETTINGS_NAMESPACE}` }
  const prefer = ({ url }: { url: string }) => updater.prefer(url.trim(), cause)
  const preferences = await registerSettings(ctx, SETTINGS_NAMESPACE, { url: '' }, prefer)

  async function sourceFor(url?: string): Promise<string> {
    // The settings file may have been edited while the harness was down.
    if (ctx.get('settings')) await prefer(preferences())
    return updater.sourceFor(url)
  }

  registerReadTools(ctx, reader)
  registerUpdateTools(ctx, updater, sourceFor)
  await serve(ctx, '/orrery/sde', sdeRoutes(updater, sourceFor))
  return reader
}
