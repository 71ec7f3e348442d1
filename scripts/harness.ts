/** How to run the real harness with this checkout mounted, for `npm start` and for specs. */
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'

export const checkout = resolve(import.meta.dirname, '..')
export const harnessBin = join(checkout, 'node_modules/@deepseek-ai/dsh/lib/bin.js')

/** Makes the package name resolve to this checkout in `home`, and returns the arguments that add its rows. */
export function mountCheckout(home: string): string[] {
  const modules = join(home, 'profiles/node_modules')
  mkdirSync(modules, { recursive: true })
  rmSync(join(modules, 'dsh-orrery'), { force: true })
  symlinkSync(checkout, join(modules, 'dsh-orrery'), 'junction')
  return ['--patch', join(checkout, 'cordis.patch.yml')]
}
