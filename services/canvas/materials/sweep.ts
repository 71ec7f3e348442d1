/** Clears out materials that no canvas shows and no undo or redo can bring back. */
import { setImmediate as pause } from 'node:timers/promises'
import { hashesOf } from '../../../data/canvas/materials/stow.ts'
import { storedIn } from '../../../machines/canvas/materials/stored.ts'
import type { Attachment } from '../../../machines/canvas/model.ts'
import type { Library } from '../library.ts'
import { broughtBy } from './contents.ts'

/** A material is stored before the edit that uses it arrives, perhaps at another process. */
const GRACE_MS = 60 * 60_000

/**
 * Removes nothing if any canvas cannot be read, or changes while it is read. Should a later edit overtake it, the
 * canvas's own file has a copy.
 */
export async function sweep(library: Library): Promise<void> {
  const [used, started] = [new Set<string>(), Date.now()]
  function keep(materials: readonly Attachment[]): void {
    for (const { stored } of materials) for (const hash of hashesOf(stored!)) used.add(hash)
  }
  for (const { id } of library.list()) {
    const journal = library.journal(id)
    const { seq, undo, redo } = journal.head()
    for (const step of [...undo, ...redo]) keep(broughtBy(journal.step(step)))
    for (const nodes of journal.nodesInParts()) {
      if (journal.head().seq !== seq) return
      keep(storedIn(nodes))
      await pause()
    }
  }
  await library.files.blobs.sweep(used, started - GRACE_MS)
}
