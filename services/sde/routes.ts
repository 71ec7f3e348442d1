/** The settings card's routes. An action goes on if the page that asked for it is closed. */
import * as Schema from 'effect/Schema'
import { distinctUntilChanged, exhaustMap, timer } from 'rxjs'
import type { Cause } from '../../machines/engine/records.ts'
import { events } from '../host/http/reply.ts'
import type { Routes } from '../host/http/routes.ts'
import type { Updater } from './updater.ts'

/** Sampling paces the progress bar, and also notices what another process does. */
const SAMPLE_MS = 200

const Source = Schema.Struct({ url: Schema.optionalKey(Schema.String) })

export function sdeRoutes(updater: Updater, sourceFor: (url?: string) => Promise<string>): Routes {
  const cause: Cause = { kind: 'card', ref: 'sde' }
  const then = (action: Promise<unknown>) => action.then(() => updater.status())
  return {
    'GET /status': () => updater.status(),
    'GET /events': () =>
      events(
        timer(0, SAMPLE_MS).pipe(
          exhaustMap(async () => JSON.stringify(await updater.status())),
          distinctUntilChanged(),
        ),
        String,
      ),
    'POST /check': async ({ json }) => updater.check(await sourceFor((await json(Source)).url), { cause }),
    async 'POST /update'({ json }) {
      const plan = await updater.check(await sourceFor((await json(Source)).url), { cause })
      return plan.upToDate ? updater.status() : then(updater.install(plan, { cause }))
    },
    'POST /rollback': () => then(updater.rollBack(updater.rollbackTarget(), { cause })),
    'POST /cancel': () => then(updater.cancel(cause)),
  }
}
