/** Builds a table's index from its rows, in one pass. data/sde/table.ts reads it. */
import { fold, wordsOf } from '../../../machines/sde/names.ts'
import { LIMITS } from '../../../machines/sde/plan.ts'
import { isRecord, type Fields } from '../../../machines/sde/shaping/paths.ts'
import { GAME_LANGUAGES } from '../../../machines/sde/static-data.ts'
import { isTranslated, textIn, type Translated } from '../../../machines/sde/translated.ts'
import type { TableInfo } from '../table.ts'

const MAX_PATHS = 2000
const MAX_COLUMNS = 100

export type PutPart = (name: string, data: Float64Array | string) => void

class Numbers {
  #array = new Float64Array(64)
  length = 0

  push(value: number): void {
    if (this.length === this.#array.length)
      this.#array = new Float64Array(this.#array.buffer.transfer(Math.ceil(this.length * 1.5) * 8))
    this.#array[this.length++] = value
  }

  get array(): Float64Array {
    return this.#array.subarray(0, this.length)
  }
}

/** Holds one value for each row until some row has two; from then on, values and their rows. */
class ColumnDraft {
  values = new Numbers()
  owners: Numbers | undefined
  readonly kinds = new Set<string>()
  #kind = ''

  add(row: number, value: number | boolean): void {
    if (typeof value !== this.#kind) this.kinds.add((this.#kind = typeof value))
    if (!this.owners && this.values.length > row) this.toList()
    if (this.owners) this.owners.push(row)
    else this.padTo(row)
    this.values.push(Number(value))
  }

  padTo(rows: number): void {
    while (this.values.length < rows) this.values.push(NaN)
  }

  toList(): void {
    const dense = this.values.array
    this.values = new Numbers()
    this.owners = new Numbers()
    dense.forEach((value, row) => Number.isNaN(value) || this.add(row, value))
  }
}

/** One path. Numbers are indexed at the top of a row, and at any depth when the field is an id. */
interface Field {
  readonly path: string
  readonly key: string
  readonly children: Map<string, Field>
  /** The children in the order of the last row, which the next row nearly always shares. */
  readonly lastSeen: (Field | undefined)[]
  /** Null once the path has held anything but numbers. */
  column: ColumnDraft | null
}

/** The names in one field, a line for each row. A language's line stays empty where it equals the English. */
export class NamesDraft {
  readonly #lines = GAME_LANGUAGES.map((language) => ({ language, text: '', row: 0 }))
  empty = true

  add(row: number, name: Translated): void {
    const english = textIn(name, 'en')
    this.empty = false
    for (const lines of this.#lines) {
      const text = lines.language === 'en' ? english : name[lines.language]
      if (!text || (text === english && lines.language !== 'en')) continue
      lines.text +=
        '\n'.repeat(row - lines.row) + (text.includes('\n') ? text.replaceAll('\n', ' ') : text).trim()
      lines.row = row
    }
  }

  store(put: PutPart, field: string): void {
    for (const { language, text } of this.#lines) {
      if (!text && language !== 'en') continue
      const folded = fold(text)
      put(`names:${field}:${language}`, text)
      put(`folded:${field}:${language}`, folded)
      if (language === 'en') put(`words:${field}`, [...new Set(wordsOf(folded))].join(' '))
    }
  }
}

export class Indexer {
  rows = 0
  readonly #starts = new Numbers()
  readonly #top: Field = { path: '', key: '', children: new Map(), lastSeen: [], column: null }
  readonly #fields: Field[] = []
  readonly #names = new Map<string, NamesDraft>()
  #columns = 0
  #allPaths = true
  #keyed = false
  #lastKey = -Infinity
  /** Kept only once the keys stop being rising numbers. */
  #keys: Set<unknown> | undefined

  /** Throws an error that says what is wrong with the row. */
  add(row: unknown, start: number): void {
    if (!isRecord(row)) throw new Error('a row must be an object')
    if (this.rows === 0) this.#keyed = '_key' in row
    if (this.#keyed) this.#addKey(row._key)
    this.#visit(row, this.#top, 0)
    for (const [field, names] of this.#names) {
      const name = row[field]
      if (typeof name === 'string') names.add(this.rows, { en: name })
      else if (isTranslated(name)) names.add(this.rows, name)
    }
    this.#starts.push(start)
    this.rows++
  }

  #addKey(key: unknown): void {
    if (typeof key !== 'number' && typeof key !== 'string') throw new Error('_key is missing')
    if (!this.#keys && typeof key === 'number' && key > this.#lastKey) return void (this.#lastKey = key)
    this.#keys ??= new Set(this.#top.children.get('_key')?.column?.values.array)
    if (this.#keys.has(key)) throw new Error(`_key ${key} is repeated`)
    this.#keys.add(key)
  }

  #newField(parent: Field, key: string): Field | undefined {
    if (this.#fields.length >= MAX_PATHS) return void (this.#allPaths = false)
    const top = parent === this.#top
    const indexed = (top || /IDs?$/.test(key)) && (key === '_key' || this.#columns++ < MAX_COLUMNS)
    const path = top ? key : `${parent.path}.${key}`
    const field = { path, key, children: new Map(), lastSeen: [], column: indexed ? new ColumnDraft() : null }
    parent.children.set(key, field)
    this.#fields.push(field)
    if (top && /name(ID)?$/i.test(key)) this.#names.set(key, new NamesDraft())
    return field
  }

  #visit(value: unknown, field: Field, depth: number): void {
    if (typeof value === 'number' || typeof value === 'boolean') return field.column?.add(this.rows, value)
    if (typeof value === 'string') return void (field.column = null)
    if (value === null) return
    if (depth > LIMITS.depth) throw new Error(`it nests deeper than ${LIMITS.depth} levels`)
    if (Array.isArray(value)) {
      if (field.column && !field.column.owners) field.column.toList()
      for (const item of value) this.#visit(item, field, depth + 1)
      return
    }
    field.column = null
    let position = 0
    for (const key in value as Fields) {
      let child = field.lastSeen[position]
      if (child?.key !== key)
        child = field.lastSeen[position] = field.children.get(key) ?? this.#newField(field, key)
      position++
      const inner = (value as Fields)[key]
      if (child && (child.column || typeof inner === 'object')) this.#visit(inner, child, depth + 1)
    }
  }

  /** Stores every part but `info`, which it returns. `end` is the size of the table's file. */
  finish(end: number, put: PutPart): TableInfo {
    this.#starts.push(end)
    put('starts', this.#starts.array)

    const columns = new Map<string, 'number' | 'boolean' | 'list'>()
    let key = this.#keyed ? '_key' : null
    for (const { path, column } of this.#fields) {
      if (!column || column.kinds.size !== 1) continue
      if (column.owners) put(`owners:${path}`, column.owners.array)
      else column.padTo(this.rows)
      const values = column.values.array
      put(`values:${path}`, values)
      columns.set(path, column.owners ? 'list' : column.kinds.has('boolean') ? 'boolean' : 'number')
      // A table with no `_key` is identified by the first id field that differs in every row.
      if (!key && /^\w+ID$/.test(path) && !column.owners && isDistinct(values)) key = path
    }
    if (this.#keys && !columns.has('_key')) put('keys', JSON.stringify([...this.#keys]))

    const named = [...this.#names].filter(([, names]) => !names.empty)
    for (const [field, names] of named) names.store(put, field)
    return {
      rows: this.rows,
      paths: this.#fields.map(({ path }) => path),
      allPaths: this.#allPaths,
      key,
      ascending: this.#keyed && !this.#keys,
      columns: Object.fromEntries(columns),
      nameFields: named.map(([field]) => field).sort((a, b) => +(b === 'name') - +(a === 'name')),
    }
  }
}

const isDistinct = (values: Float64Array) =>
  values.toSorted().every((value, index, sorted) => !Number.isNaN(value) && value !== sorted[index + 1])
