/** Preferences in the harness's settings file. A card under Settings > Plugins needs such a namespace. */
import type { Context } from '@deepseek-ai/cordis'
import { messageOf } from '../../machines/common/failure.ts'
import { warn } from './warn.ts'

interface Settings<Values> {
  register(
    namespace: string,
    schema: unknown,
  ): { get(): Values; watch(changed: (next: Values) => void): () => void }
}

/**
 * Registers a namespace of text fields wherever the profile has settings, and returns a reader of its values.
 * `changed` is told of each later change, whether made on a card or in the file.
 */
export async function registerSettings<Values extends Record<string, string>>(
  ctx: Context,
  namespace: string,
  defaults: Values,
  changed: (values: Values) => unknown = () => {},
): Promise<() => Values> {
  let values = defaults
  const complain = (error: unknown) => warn(`settings ${namespace}`, messageOf(error))
  await ctx.inject(['settings'], async (scope) => {
    try {
      const { default: z } = await import('@deepseek-ai/schemastery')
      const fields = Object.entries(defaults).map(([name, value]) => [name, z.string().default(value)])
      const settings = scope.get('settings') as unknown as Settings<Values>
      const section = settings.register(namespace, z.object(Object.fromEntries(fields)))
      values = section.get()
      scope.effect(() =>
        section.watch(
          (next) =>
            void Promise.resolve((values = next))
              .then(changed)
              .catch(complain),
        ),
      )
    } catch (error) {
      complain(error)
    }
  })
  return () => values
}
