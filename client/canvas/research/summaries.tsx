/** Asking for the summaries of zoomed-out cards: the cost first, then the progress. */
import { useEffect, useMemo, useState } from 'react'
import { tokensOf } from '../../../machines/canvas/context.ts'
import { memo } from '../../../machines/canvas/node.ts'
import type { Node } from '../../../machines/canvas/model.ts'
import { lacksSummary, summaryRequest, TAGS } from '../../../machines/canvas/research/summary.ts'
import { api } from '../../common/api.ts'
import { canvasPath, command, complain, stamp, tell } from '../connection.ts'
import { Buttons, Dialog } from '../parts/dialog.tsx'
import { IconButton } from '../parts/icon.tsx'
import { TAG_LOOKS } from '../stage/palette.ts'
import { state, update, useGraph } from '../state.ts'
import { count, say } from '../words.ts'
import { Cost, plainModel } from './common.tsx'
import { word } from './words.ts'

const LOOK_EVERY_MS = 500

interface Progress {
  readonly running: boolean
  readonly total: number
  readonly written: number
  readonly tokens: number
  readonly error?: string
}

const costOf = memo((node: Node) => tokensOf(summaryRequest(node)))

const Count = ({ written, total }: Progress) => <span>{word('summarising', { written, total })}</span>

/** Stays over the stage until the run at `path` is over, and then says what it cost. */
function Running({ path }: { path: string }) {
  const [progress, setProgress] = useState<Progress>()
  useEffect(() => {
    let shown = true
    async function look(): Promise<void> {
      // The toolbar says when the host is away. The next look finds out how the run ended.
      const now = await api<Progress>(path).catch(() => undefined)
      if (!now || !shown) return
      if (now.running) return setProgress(now)
      update({ dock: undefined })
      if (now.error) complain(now.error)
      else
        tell(
          word('summarised', { nodes: count('node', now.written) }) +
            (now.tokens ? word('billed', { tokens: count('token', now.tokens) }) : ''),
        )
    }
    const timer = setInterval(look, LOOK_EVERY_MS)
    void look()
    return () => ((shown = false), clearInterval(timer))
  }, [path])
  const stop = () => api(path, undefined, { method: 'DELETE' }).catch(complain)
  return (
    progress && (
      <div className="progress floating" role="status">
        <Count {...progress} />
        <IconButton worded icon="stop" label={say('stop')} onClick={stop} />
      </div>
    )
  )
}

export function Summaries({ ids }: { ids?: readonly string[] }) {
  const graph = useGraph()
  const nodes = useMemo(() => {
    const chosen = ids && new Set(ids)
    return [...graph.nodes.values()].filter((node) => (!chosen || chosen.has(node.id)) && lacksSummary(node))
  }, [graph.revision])
  const path = state.replica && `${canvasPath()}/summaries`
  const follow = () => update({ dock: <Running path={path!} /> })
  // A run may have been started before a reload, or in another tab.
  useEffect(() => {
    if (path)
      api<Progress>(path).then(
        ({ running }) => running && (update({ dialog: undefined }), follow()),
        complain,
      )
  }, [])
  const start = async () =>
    (await command('summaries', { id: stamp().id, nodes: nodes.map(({ id }) => id), model: plainModel() })) &&
    follow()
  return (
    <Dialog title={word('summaries')}>
      <p>{word(nodes.length > 0 ? 'summariesHint' : 'noSummaries')}</p>
      <p className="tags">
        {TAGS.map((tag) => (
          <span key={tag}>
            <b style={{ color: TAG_LOOKS.get(tag)![1] }}>{TAG_LOOKS.get(tag)![0]}</b> {word(`tag.${tag}`)}
          </span>
        ))}
      </p>
      {nodes.length > 0 && (
        <>
          <Cost calls={nodes.length} tokens={nodes.reduce((sum, node) => sum + costOf(node), 0)} />
          <Buttons>
            <button data-first className="primary" onClick={start}>
              {word('summariseNodes', { nodes: count('node', nodes.length) })}
            </button>
          </Buttons>
        </>
      )}
    </Dialog>
  )
}
