/** What earlier turns did to one file or page. */
import { existsSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import type { Operation } from '../../machines/logs/turn.ts'
import type { Answer, FileHistory, FileQuery, FileTotals, FileTurn } from '../../machines/why/answers.ts'
import { changedLine, likelyReason, questionLine } from '../../machines/why/excerpts.ts'
import { fail } from '../../machines/why/failures.ts'
import { expandPath } from '../common/paths.ts'
import { absolutePath, isWindowsPath, pageName } from '../logs/subject.ts'
import { keyOf, lastName, realKeyOf, under } from './names.ts'
import { DEFAULT_LIMIT, VISIBLE, withinLimit, type View } from './view.ts'

const MATCHES_SHOWN = 20
const SHORT_QUESTION = 12

/** One row for a turn and all its copies: a change before a read, and then the oldest log. */
const TOUCHES = `
  SELECT turns.id, log, at, op, file, min((op = 'read') || age)
  FROM files CROSS JOIN touches ON file = files.id CROSS JOIN turns ON turns.id = turn CROSS JOIN logs ON logs.id = log
  WHERE files.key IN (?2, ?3) AND ${VISIBLE} GROUP BY turns.key`

interface Subject {
  readonly path: string
  readonly keys: [string, string]
}

type Totals = Omit<FileTotals, keyof Answer>

interface Touched {
  readonly id: number
  readonly log: number
  readonly file: number
  readonly op: Operation
}

function count(view: View, { path, keys }: Subject): Totals {
  const counts = view.db.get<Omit<Totals, 'path' | 'reads'>>(
    `SELECT count(*) AS turns, count(DISTINCT log) AS sessions, total(op <> 'read') AS changes, max(at) AS latest
     FROM (${TOUCHES})`,
    view.folders,
    ...keys,
  )!
  return { path, ...counts, reads: counts.turns - counts.changes }
}

/** Files with history whose paths end in this name: those in the project, or for the person any if it has none. */
function namesakes(view: View, name: string): Subject[] {
  const ending = `/${name.replaceAll('\\', '/').normalize()}`
  const files = view.db
    .all<{ key: string; path: string }>(
      `SELECT key, path FROM files WHERE name = ?2 AND EXISTS (
         SELECT 1 FROM touches CROSS JOIN turns ON turns.id = turn CROSS JOIN logs ON logs.id = log
         WHERE file = files.id AND ${VISIBLE}) ORDER BY key`,
      view.folders,
      lastName(ending).toLowerCase(),
    )
    .filter(({ key }) => !pageName(key) && key.endsWith(isWindowsPath(key) ? ending.toLowerCase() : ending))
  const [inside] = under(view.project.root)
  const near = files.filter(({ key }) => key.startsWith(inside))
  const chosen = near.length > 0 || view.asker.audience.kind === 'model' ? near : files
  return chosen.map(({ key, path }) => ({ path, keys: [key, key] }))
}

/** The readings of a name, most literal first. People paste names in quotes, after `@`, or with a line number. */
function readings(typed: string): string[] {
  const unquoted = typed.replace(/^@?(["'`])(.*)\1$/s, '$2').replace(/^<(.*)>$/s, '$1')
  const unmarked = unquoted.replace(/^@/, '')
  const bare = unmarked.replace(/(:\d+(:\d+|-\d+)?|#L\d+(-L?\d+)?)$/, '')
  return [
    ...new Set([unquoted, unmarked, bare, isWindowsPath(bare) ? bare : bare.replaceAll('\\', '/')]),
  ].filter(Boolean)
}

function subjectOf(name: string, cwd: string): Subject {
  const path = pageName(name) ?? absolutePath(/^~[\\/]/.test(name) ? expandPath(name) : name, cwd)
  return { path, keys: [keyOf(path), realKeyOf(path)] }
}

function resolve(view: View, typed: string): { subject: Subject; totals: Totals } {
  const names = readings(withinLimit(typed).trim())
  if (names.length === 0) throw fail('why.no-path')
  let found!: { subject: Subject; totals: Totals }
  for (const name of names) {
    const subject = subjectOf(name, view.asker.cwd)
    found = { subject, totals: count(view, subject) }
    // A file that is there and has no history is never taken for another of its name.
    if (
      found.totals.turns > 0 ||
      pageName(name) ||
      (!/^[\\/]{2}/.test(subject.path) && existsSync(subject.path))
    )
      return found
  }
  const name = names.at(-1)!
  if (isAbsolute(name) || isWindowsPath(name) || /^(\.\.?|~)[\\/]/.test(name)) return found
  const others = namesakes(view, name)
  if (others.length === 1) return { subject: others[0]!, totals: count(view, others[0]!) }
  if (others.length === 0) return found
  const paths = others.slice(0, MATCHES_SHOWN).map(({ path }) => path)
  return { ...found, totals: { ...found.totals, matches: { paths, total: others.length } } }
}

export const fileTotals = (view: View, { path }: FileQuery): Totals => resolve(view, path).totals

function describe(view: View, { path }: Subject, { id, file, op }: Touched): FileTurn {
  const { db, show } = view
  const turn = view.turn(id)
  const { range, diff } = db.get<{ range: string | null; diff: string | null }>(
    'SELECT range, diff FROM touches WHERE turn = ? AND file = ?',
    id,
    file,
  )!
  const question = questionLine(show(turn.question))
  const before =
    question.length < SHORT_QUESTION &&
    db.get<{ question: string }>(
      'SELECT question FROM turns JOIN texts ON turn = turns.id WHERE log = ? AND number = ?',
      turn.log,
      turn.parent,
    )
  return {
    ...view.place(turn),
    op,
    range: range ?? undefined,
    question,
    earlier: (before && questionLine(show(before.question))) || undefined,
    change: diff ? changedLine(view.showDiff(path, diff)) : undefined,
    reason: likelyReason(show(turn.answer), lastName(path)),
  }
}

export function fileHistory(view: View, query: FileQuery): Omit<FileHistory, keyof Answer> {
  const { subject, totals } = resolve(view, query.path)
  const withReads = query.includeRead || totals.changes === 0
  const latest = view.db.all<Touched>(
    `SELECT id, log, file, op FROM (${TOUCHES}) WHERE ?4 OR op <> 'read' ORDER BY at DESC, id DESC LIMIT ?5`,
    view.folders,
    ...subject.keys,
    Number(withReads),
    query.limit ?? DEFAULT_LIMIT,
  )
  const history = [...Map.groupBy(latest, ({ log }) => log).values()].flatMap((touches) =>
    touches.map((touched) => describe(view, subject, touched)).sort((a, b) => a.turn - b.turn),
  )
  const hiddenReads = withReads ? 0 : totals.reads
  return { ...totals, history, older: totals.turns - hiddenReads - history.length, hiddenReads }
}
