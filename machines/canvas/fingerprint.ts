/**
 * Fingerprints of what a node sends and receives. Each is built from its parents', so after a change only
 * the nodes below it are computed again.
 */
import { isSolid, upstream, type Graph, type Inflow } from './graph.ts'
import { marksOf } from './highlights.ts'
import type { Attachment, Feed, Node, Version, Wire } from './model.ts'
import { attachmentsOf, memo, titleOf, versionOf } from './node.ts'

/** 53 bits from two multiplicative lanes. It detects change; it is not for secrets. */
export function hash(...texts: readonly string[]): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9]
  for (const text of texts) {
    for (let index = 0; index <= text.length; index++) {
      const unit = index < text.length ? text.charCodeAt(index) : 0x10000
      low = Math.imul(low ^ unit, 0x01000193)
      high = Math.imul(high ^ unit, 0x5bd1e995)
      high ^= high >>> 15
    }
  }
  return ((high >>> 11) * 2 ** 32 + (low >>> 0)).toString(36)
}

const ofVersion = memo(({ question, answer }: Version) => hash(question, answer))

const ofAttachment = memo(({ name, call = '', content, extractedText = '', stored }: Attachment) =>
  hash(name, call, stored?.content ?? content, stored?.text ?? extractedText),
)

/** Everything about the node itself that reaches those below it. */
export const ownPrint = memo((node: Node): string => {
  const passedOn = [node.role ? `${node.roleMode ?? 'inherit'} ${node.role}` : '', ...(node.excluded ?? [])]
  if (node.archived) return hash('archived', ...passedOn)
  const marks = node.highlightMode === 'off' && !node.brief ? [] : marksOf(node)
  return hash(
    ofVersion(versionOf(node)),
    node.passage ?? '',
    ...passedOn,
    ...attachmentsOf(node).map(ofAttachment),
    ...marks.map(({ text }) => `${node.highlightMode ?? 'tag'} ${text}`),
  )
})

export const feedsPrint = (feeds: readonly Feed[]): string =>
  hash(...feeds.flatMap(({ kind, own, above }) => [kind, own, above]))

function feedOf(graph: Graph, { source, kind }: Wire): Feed {
  const [node, inflow] = [graph.node(source), inflowOf(graph, source)]
  const above = { solid: inflow.all, chain: inflow.solid, reference: inflow.trail }[kind]
  return { node: source, kind, own: ownPrint(node), above, ...(node.archived && { archived: true }) }
}

/** What each wire brings to the node now. A version keeps this as its `basis`. */
export const feedsOf = (graph: Graph, id: string): Feed[] => graph.into(id).map((wire) => feedOf(graph, wire))

const titlePrint = memo((node: Node) => (node.archived ? '' : titleOf(node)))

export function inflowOf(graph: Graph, id: string): Inflow {
  const { inflows } = graph
  if (inflows.has(id)) return inflows.get(id)!
  for (const next of upstream(graph, [id], ({ source }) => !inflows.has(source))) {
    const parents = graph.into(next).filter(isSolid)
    const through = (own: (node: Node) => string, lane: keyof Inflow) =>
      hash(...parents.flatMap(({ source }) => [own(graph.node(source)), inflows.get(source)![lane]]))
    inflows.set(next, {
      all: feedsPrint(feedsOf(graph, next)),
      solid: through(ownPrint, 'solid'),
      trail: through(titlePrint, 'trail'),
    })
  }
  return inflows.get(id)!
}
