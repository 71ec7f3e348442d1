/** Applies the shaping vocabulary to an operation's answer, page by page, whatever form the answer has. */
import { isRecord } from '../common/record.ts'
import { mapTexts } from '../sde/shaping/filter.ts'
import { valuesAt } from '../sde/shaping/paths.ts'
import type { Shape, Shaped } from '../sde/shaping/shape.ts'
import { shaper } from '../sde/shaping/shaper.ts'
import { fieldsIn, rowShape, type Operation, type Shape as Form } from './operation.ts'

const MAX_NOTE = 3000

export type Collected = Partial<Omit<Shaped, 'rows'>> & {
  readonly data: unknown
  readonly list?: string | undefined
}

/** Whether the answer depends on every row, and so on every page. */
export const needsAllRows = ({ filter, sort, totals, group_by }: Shape): boolean =>
  Boolean(Object.keys(filter ?? {}).length || sort || totals?.length || group_by)

/**
 * Finds the rows and makes the paths relative to them. They are the answer itself, its one list, or the only
 * list that `fields` names. What stands beside the list is kept, and `fields` may also ask for that alone.
 */
function aim(operation: Operation, shape: Shape) {
  const top = operation.returns?.properties ?? {}
  const [only, ...others] = shape.fields ?? []
  const list = only && others.length === 0 && top[only]?.items ? only : operation.list
  if (!list) return { shape, row: rowShape(operation) }

  const row = top[list]?.items
  const inner = (text: string) => text.replaceAll(new RegExp(`(?<![\\w.])${list}\\.`, 'g'), '')
  const beside = (field: string) => Object.hasOwn(top, field) && !row?.properties?.[field]
  const fields = shape.fields?.filter((field) => !beside(field)).map(inner)
  const relative: Shape = {
    ...shape,
    fields,
    filter: Object.fromEntries(Object.entries(shape.filter ?? {}).map(([path, test]) => [inner(path), test])),
    sort: shape.sort && inner(shape.sort),
    group_by: shape.group_by && inner(shape.group_by),
    totals: shape.totals?.map(inner),
  }
  const unwanted = only !== undefined && fields?.length === 0 && !shape.fields!.includes(list)
  return { shape: relative, row, list, unwanted, alone: list !== operation.list }
}

/**
 * Watches the fields that hold one of a list of words. A filter that names a word which no row has may have
 * guessed it, so the notes give those that do occur. It is no error: ESI adds words at any time.
 */
function wordCheck({ filter = {} }: Shape, row: Form | undefined) {
  const checks = fieldsIn(row)
    .filter(([, { format, items }]) => (items?.format ?? format) === 'enum')
    .flatMap(([field]) => {
      const asked: string[] = []
      mapTexts(filter, (path, text) => path === field && asked.push(text))
      return asked.length > 0 ? [{ field, asked, read: valuesAt(field), seen: new Set<string>() }] : []
    })
  return {
    see(rows: readonly unknown[]) {
      for (const { read, seen } of checks) for (const word of read(rows)) seen.add(String(word).toLowerCase())
    },
    notes: () =>
      checks.flatMap(({ field, asked, seen }) => {
        const absent = asked.filter((word) => !seen.has(word.toLowerCase()))
        if (absent.length === 0 || seen.size === 0) return []
        const words = JSON.stringify([...seen].sort()).slice(0, MAX_NOTE)
        return `No row has ${field} ${JSON.stringify(absent).slice(0, MAX_NOTE)}. The rows have ${words}.`
      }),
  }
}

/** Throws at once if the shape is malformed. `now` is for operands such as `now+1d`. */
export function collector(operation: Operation, given: Shape, now: number) {
  const { shape, row, list, unwanted, alone } = aim(operation, given)
  const known = fieldsIn(row).map(([path]) => path)
  const shaping = shaper(shape, { now, known, closed: known.length > 0, maxBytes: Infinity })
  const words = wordCheck(shape, row)
  let first: unknown
  return {
    notes: words.notes,

    add(body: unknown): void {
      first ??= Array.isArray(body) ? [] : body
      const held = list && isRecord(body) ? (body[list] ?? []) : body
      const rows = Array.isArray(held) ? held : [held]
      words.see(rows)
      shaping.add(rows)
    },

    result(): Collected {
      const { rows, ...figures } = shaping.result()
      if (list && isRecord(first)) {
        const beside = Object.entries(first).filter(
          ([field]) => field !== list && field !== 'cursor' && !alone,
        )
        if (unwanted) return { data: Object.fromEntries(beside) }
        return { data: { ...Object.fromEntries(beside), [list]: rows }, list, ...figures }
      }
      if (Array.isArray(first) || shape.group_by) return { data: rows, ...figures }
      return { data: rows[0] ?? null, ...(needsAllRows(shape) && figures) }
    },
  }
}
