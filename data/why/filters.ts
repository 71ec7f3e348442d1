/**
 * Which turns may hold a phrase. Each turn has a Bloom filter of the three- and four-byte runs in its folded UTF-8, which
 * costs a small part of what a full-text index does to build and finds any substring, in any script.
 */
import type { Database } from './database.ts'

const [MIN_BITS, MAX_BITS] = [8, 22]
const ROWS_PER_LOAD = 5000

/** Each takes the last four bytes read. A run of three sets two bits, since a short word has no other run. */
const otherHashOfThree = (run: number) => Math.imul(run & 0xffffff, 0xc2b2ae35)
const hashOfThree = (run: number) => Math.imul(run & 0xffffff, 0x85ebca6b)
const hashOfFour = (run: number) => Math.imul(run, 0x9e3779b1)

function hashesOf(phrase: string): Int32Array {
  const hashes: number[] = []
  let run = 0
  for (const [index, byte] of Buffer.from(phrase).entries()) {
    run = (run << 8) | byte
    if (index >= 3) hashes.push(hashOfFour(run))
    if (index >= 2) hashes.push(hashOfThree(run), otherHashOfThree(run))
  }
  return Int32Array.from(hashes)
}

function setBit(filter: Uint8Array, bit: number): void {
  filter[bit >>> 3]! |= 1 << (bit & 7)
}

export function filterOf(text: string): Uint8Array {
  const bytes = Buffer.from(text)
  const bits = Math.min(MAX_BITS, Math.max(MIN_BITS, 32 - Math.clz32(bytes.length * 2)))
  const filter = new Uint8Array(2 ** (bits - 3))
  for (let index = 0, run = 0; index < bytes.length; index++) {
    run = (run << 8) | bytes[index]!
    setBit(filter, hashOfThree(run) >>> (32 - bits))
    setBit(filter, otherHashOfThree(run) >>> (32 - bits))
    setBit(filter, hashOfFour(run) >>> (32 - bits))
  }
  return filter
}

/** What a search needs to know of a turn without reading it. */
export interface Candidate {
  readonly id: number
  readonly log: number
  readonly at: number
  /** Whether another turn has, or once had, its key. */
  hasCopies: boolean
}

type Stored = Omit<Candidate, 'hasCopies'> & { readonly key: string; readonly bits: Uint8Array }

interface Entry extends Candidate {
  /** Where its filter starts, and how much of a hash is too much for its size. */
  readonly start: number
  readonly shift: number
}

/** The filters in memory, side by side in one array. A removed turn's stays until there are many such. */
export class Filters {
  /** Newest first. */
  #entries: Entry[] = []
  #byKey = new Map<string, Entry>()
  #bytes = new Uint8Array(0)
  #used = 0
  #lastId = 0
  /** The size at which it is worth loading afresh. */
  #crowded = 0

  clear(): void {
    this.#crowded = 0
  }

  #append({ id, log, at, key, bits }: Stored): void {
    const start = this.#used
    this.#used += bits.length
    if (this.#used > this.#bytes.length) {
      const larger = new Uint8Array(Math.ceil(this.#used * 1.5))
      larger.set(this.#bytes)
      this.#bytes = larger
    }
    this.#bytes.set(bits, start)
    const twin = this.#byKey.get(key)
    const entry = { id, log, at, start, shift: Math.clz32(bits.length) - 2, hasCopies: !!twin }
    if (twin) twin.hasCopies = true
    this.#byKey.set(key, entry)
    this.#entries.push(entry)
    this.#lastId = id
  }

  #catchUp(db: Database): void {
    const afresh = this.#used >= this.#crowded
    if (afresh) [this.#entries, this.#byKey, this.#used, this.#lastId] = [[], new Map(), 0, 0]
    const known = this.#entries.length
    for (let full = true; full;) {
      const rows = db.all<Stored>(
        `SELECT id, log, at, key, bits FROM filters JOIN turns ON id = turn WHERE turn > ? ORDER BY turn LIMIT ${ROWS_PER_LOAD}`,
        this.#lastId,
      )
      for (const row of rows) this.#append(row)
      full = rows.length === ROWS_PER_LOAD
    }
    if (this.#entries.length > known) this.#entries.sort((a, b) => b.at - a.at || b.id - a.id)
    if (afresh) this.#crowded = this.#used * 2 + 2 ** 22
  }

  /** Every turn that has the folded phrase, and a few that do not, newest first. Under three bytes rule out none. */
  candidates(db: Database, phrase: string): Candidate[] {
    this.#catchUp(db)
    const hashes = hashesOf(phrase)
    const bytes = this.#bytes
    return this.#entries.filter(({ start, shift }) => {
      for (let at = 0; at < hashes.length; at++) {
        const bit = hashes[at]! >>> shift
        if (!(bytes[start + (bit >>> 3)]! & (1 << (bit & 7)))) return false
      }
      return true
    })
  }
}
