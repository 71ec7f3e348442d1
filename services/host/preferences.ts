/** What the person chose in the harness's own Settings. Undefined means "follow the system". */
import type { Context } from '@deepseek-ai/cordis'
import type { Language } from '../../machines/common/language.ts'

function preference<Choice>(ctx: Context, namespace: string, choices: readonly Choice[]): Choice | undefined {
  const settings = ctx.get('settings') as
    { get?(name: string): { preference?: unknown } | undefined } | undefined
  const chosen = settings?.get?.(namespace)?.preference
  return choices.find((choice) => choice === chosen)
}

export const preferredLanguage = (ctx: Context) => preference<Language>(ctx, 'locale', ['en', 'zh'])

export const preferredTheme = (ctx: Context) => preference(ctx, 'ui-theme', ['light', 'dark'] as const)
