/** A registered machine as its plugin uses it. Arguments are checked here; the store may still be opening. */
import { setImmediate as nextTurn } from 'node:timers/promises'
import { fail } from '../../machines/common/failure.ts'
import { plainCopy } from '../../machines/engine/plain.ts'
import type { Head } from '../../machines/engine/records.ts'
import { CALLED, checkedCause, instanceOf } from './instance.ts'
import type { Origin, Population } from './population.ts'
import type { Flow } from './types.ts'

const MAX_ID_LENGTH = 4096

export function flowOf(populate: () => Promise<Population>, dispose: () => Promise<void>): Flow {
  async function populationFor(id: string): Promise<Population> {
    if (typeof id === 'string' && id.length > 0 && id.length <= MAX_ID_LENGTH) return populate()
    throw fail('input.invalid', {
      problems: `an instance id is a string of 1 to ${MAX_ID_LENGTH} characters`,
    })
  }

  async function open(id: string, origin?: Origin) {
    const population = await populationFor(id)
    return instanceOf(await population.hold(id, origin), population.habitat.store)
  }

  return {
    open: async (id, input, cause = CALLED) =>
      open(id, { input: plainCopy(input, 'input'), cause: checkedCause(cause) }),

    async send(id, event, cause) {
      const instance = await open(id)
      try {
        const { snapshot, durable } = instance.send(event, cause)
        return durable.then(() => snapshot)
      } finally {
        instance.close()
      }
    },

    async head(id) {
      const population = await populationFor(id)
      return population.habitat.store.entry(population.keyOf(id))?.head
    },

    async heads() {
      const { store, definition } = (await populate()).habitat
      const heads: Head[] = []
      for (const page of store.heads(definition.name)) {
        heads.push(...page)
        await nextTurn()
      }
      return heads
    },

    remove: async (id) => (await populationFor(id)).remove(id),
    dispose,
  }
}
