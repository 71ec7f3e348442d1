/** What the host and the page say to each other. */
import type { Fault } from '../common/failure.ts'
import type { Contents, Followed } from './model.ts'
import type { Operation } from './operations.ts'

/** One step that a person can undo. Sending the same `id` twice applies it once. */
export interface Edit {
  readonly id: string
  readonly operations: readonly Operation[]
}

/** How many steps can be undone and redone. */
export interface Depth {
  readonly undo: number
  readonly redo: number
}

/** A row of a canvas's journal. `id` is that of the edit, if a page sent it. */
export interface Entry extends Depth {
  readonly seq: number
  readonly id?: string
  readonly operations: readonly Operation[]
}

export interface Snapshot extends Contents, Depth {
  readonly seq: number
}

export interface Listed {
  readonly id: string
  readonly name: string
  readonly nodes: number
  readonly updated: number
  readonly follows: readonly Pick<Followed, 'agent' | 'session'>[]
}

export interface ReplayProgress {
  readonly done: number
  readonly total: number
}

/** The frames of a page's one event stream. `reload` means that the journal no longer reaches back far enough. */
export type Frame =
  | { readonly entry: Entry }
  | { readonly reload: true }
  | { readonly canvases: readonly Listed[] }
  | { readonly replay: ReplayProgress | null }
  | { readonly problem: Fault }

export interface ModelEntry {
  readonly id: string
  readonly name: string
  readonly provider: string
  readonly vision: boolean
}

export interface Catalog {
  readonly models: readonly ModelEntry[]
  readonly default: string | null
}
