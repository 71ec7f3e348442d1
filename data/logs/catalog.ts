/** Lists sessions from the opening of each log. A log is opened again only when it has changed. */
import type { ListedSession, Session } from '../../machines/logs/turn.ts'
import { codexTitles, findLogs, type LogFile, type Root } from './locations.ts'
import { readBatches } from './read.ts'

const known = new Map<string, { file: LogFile; session: Session | undefined }>()

async function describe(file: LogFile): Promise<Session | undefined> {
  const cached = known.get(file.path)
  if (cached?.file.size === file.size && cached.file.mtime === file.mtime) return cached.session
  let session: Session | undefined
  try {
    // DSH appends a new title wherever it is renamed, so its logs are read to the end.
    for await (const batch of readBatches(file, { detail: 'brief' })) {
      session = batch.session
      if (session?.title && file.agent !== 'dsh') break
    }
  } catch {
    // A log that has just been removed, or that is not ours to read, is not listed.
  }
  known.set(file.path, { file, session })
  return session
}

/** Newest first. */
export async function listSessions(roots: readonly Root[]): Promise<ListedSession[]> {
  const titles = codexTitles(roots)
  const listed: ListedSession[] = []
  for (const file of roots.flatMap((root) => findLogs(root))) {
    const session = await describe(file)
    if (!session) continue
    const { prompts: _prompts, turns: _turns, ...head } = session
    const { path, size, mtime } = file
    listed.push({ ...head, path, size, mtime, title: titles.get(head.id) || head.title })
  }
  return listed.sort((a, b) => b.mtime - a.mtime)
}
