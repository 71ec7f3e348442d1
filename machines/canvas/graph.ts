/** A canvas in memory, indexed so that a change costs only what it touches. Nodes and wires are immutable. */
import { fail } from './failures.ts'
import type { Contents, Meta, Node, Wire } from './model.ts'

export const MAX_NODES = 100_000

/** Fingerprints of what reaches a node: through every wire, through solid wires, and as a trail of titles. */
export interface Inflow {
  readonly all: string
  readonly solid: string
  readonly trail: string
}

const NONE: readonly Wire[] = []

const inOrder = (a: Wire, b: Wire) => a.order - b.order || (a.id < b.id ? -1 : 1)

export const isSolid = (wire: Wire): boolean => wire.kind === 'solid'

export class Graph {
  meta: Meta
  readonly nodes = new Map<string, Node>()
  readonly wires = new Map<string, Wire>()
  /** Kept by fingerprint.ts. A node has an entry only if all of its ancestors do. */
  readonly inflows = new Map<string, Inflow>()
  /** Rises with every change; `layout` only when a node or wire comes, goes or moves. */
  revision = 0
  layout = 0
  readonly #into = new Map<string, Wire[]>()
  readonly #outOf = new Map<string, Wire[]>()

  /** Trusts its input. Changes go through `apply`, and files through `readCanvasFile`. */
  constructor({ meta, nodes, wires }: Contents = { meta: { name: '' }, nodes: [], wires: [] }) {
    this.meta = meta
    for (const node of nodes) this.nodes.set(node.id, node)
    for (const wire of wires.toSorted(inOrder)) this.putWire(wire)
  }

  get contents(): Contents {
    return { meta: this.meta, nodes: [...this.nodes.values()], wires: [...this.wires.values()] }
  }

  node(id: string): Node {
    const node = this.nodes.get(id)
    if (!node) throw fail('canvas.gone', { id })
    return node
  }

  /** The wires into a node, in the order that their sources are sent. */
  into(id: string): readonly Wire[] {
    return this.#into.get(id) ?? NONE
  }

  outOf(id: string): readonly Wire[] {
    return this.#outOf.get(id) ?? NONE
  }

  putNode(node: Node): void {
    const old = this.nodes.get(node.id)
    const moved = old?.x !== node.x || old.y !== node.y
    if (moved) this.layout++
    this.nodes.set(node.id, node)
    this.#changed(node.id)
  }

  dropNode(id: string): void {
    this.nodes.delete(id)
    this.#into.delete(id)
    this.#outOf.delete(id)
    this.layout++
    this.#changed(id)
  }

  putWire(wire: Wire): void {
    this.dropWire(wire.id)
    this.wires.set(wire.id, wire)
    for (const [index, end] of this.#ends(wire)) {
      const list = index.get(end) ?? index.set(end, []).get(end)!
      list.splice(list.findLastIndex((other) => inOrder(other, wire) < 0) + 1, 0, wire)
    }
    this.layout++
    this.#changed(wire.target)
  }

  dropWire(id: string): void {
    const wire = this.wires.get(id)
    if (!wire) return
    this.wires.delete(id)
    for (const [index, end] of this.#ends(wire)) index.get(end)!.splice(index.get(end)!.indexOf(wire), 1)
    this.layout++
    this.#changed(wire.target)
  }

  #ends(wire: Wire) {
    return [
      [this.#into, wire.target],
      [this.#outOf, wire.source],
    ] as const
  }

  #changed(id: string): void {
    this.revision++
    const pending = [id]
    for (const next of pending) {
      if (this.inflows.delete(next)) for (const { target } of this.outOf(next)) pending.push(target)
    }
  }
}

/** `starts` and all above them, each once, parents first. It does not recurse, so any depth is safe. */
export function upstream(
  graph: Graph,
  starts: Iterable<string>,
  follows: (wire: Wire) => boolean = () => true,
): string[] {
  const [ordered, seen] = [[] as string[], new Set<string>()]
  for (const start of starts) {
    if (seen.has(start)) continue
    seen.add(start)
    const path = [{ id: start, next: 0 }]
    for (let top; (top = path.at(-1));) {
      const wire = graph.into(top.id)[top.next++]
      if (!wire) ordered.push(path.pop()!.id)
      else if (follows(wire) && !seen.has(wire.source)) {
        seen.add(wire.source)
        path.push({ id: wire.source, next: 0 })
      }
    }
  }
  return ordered
}

/** `starts` and all below them. */
export function downstream(graph: Graph, starts: Iterable<string>): Set<string> {
  const found = new Set(starts)
  for (const id of found) for (const { target } of graph.outOf(id)) found.add(target)
  return found
}

/** The given nodes, parents first. */
export function parentsFirst(graph: Graph, ids: Iterable<string>): string[] {
  const wanted = new Set(ids)
  return upstream(graph, wanted).filter((id) => wanted.has(id))
}
