/**
 * Which turns may hold a phrase. Each turn has a Bloom filter of the three- and four-byte runs in its lower-cased UTF-8, which
 * costs a small part of what a full-text index does to build and finds any substring, in any script.
 */
import type { Database } from './database.ts'

const [MIN_BITS, MAX_BITS] = [8, 22]
const ROWS_PER_LOAD = 5000

/** Lower-casing gives a sigma two forms, by its place in the word. */
const folded = (text: string) => Buffer.from(text.toLowerCase().replaceAll('ς', 'σ'))

/** Each takes the last four bytes read. A run of three sets two bits, since a short word has no other run. */
const otherHashOfThree = (run: number) => Math.imul(run & 0xffffff, 0xc2b2ae35)
const hashOfThree = (run: number) => Math.imul(run & 0xffffff, 0x85ebca6b)
const hashOfFour = (run: number) => Math.imul(run, 0x9e3779b1)

function hashesOf(phrase: string): Int32Array {
  const hashes: number[] = []
  let run = 0
  for (const [index, byte] of folded(phrase).entries()) {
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
  const bytes = folded(text)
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

/** The filters in memory, side by side in one array. A removed turn's stays until there are many such. */
export class Filters {
  #turns: number[] = []
  #starts = [0]
  #bytes = new Uint8Array(0)
  /** The size at which it is worth loading afresh. */
  #crowded = 0

  clear(): void {
    this.#crowded = 0
  }

  #append(turn: number, bits: Uint8Array): void {
    const start = this.#starts.at(-1)!
    if (start + bits.length > this.#bytes.length) {
      const larger = new Uint8Array(Math.ceil((start + bits.length) * 1.5))
      larger.set(this.#bytes)
      this.#bytes = larger
    }
    this.#bytes.set(bits, start)
    this.#turns.push(turn)
    this.#starts.push(start + bits.length)
  }

  #catchUp(db: Database): void {
    const afresh = this.#starts.at(-1)! >= this.#crowded
    if (afresh) [this.#turns, this.#starts] = [[], [0]]
    for (let full = true; full;) {
      const rows = db.all<{ turn: number; bits: Uint8Array }>(
        `SELECT turn, bits FROM filters WHERE turn > ? ORDER BY turn LIMIT ${ROWS_PER_LOAD}`,
        this.#turns.at(-1) ?? 0,
      )
      for (const { turn, bits } of rows) this.#append(turn, bits)
      full = rows.length === ROWS_PER_LOAD
    }
    if (afresh) this.#crowded = this.#starts.at(-1)! * 2 + 2 ** 22
  }

  /** Every turn that has the phrase, and a few that do not. A phrase of under three bytes rules out none. */
  candidates(db: Database, phrase: string): number[] {
    this.#catchUp(db)
    const hashes = hashesOf(phrase)
    const [bytes, starts] = [this.#bytes, this.#starts]
    return this.#turns.filter((_, index) => {
      const start = starts[index]!
      const shift = Math.clz32(starts[index + 1]! - start) - 2
      for (let at = 0; at < hashes.length; at++) {
        const bit = hashes[at]! >>> shift
        if (!(bytes[start + (bit >>> 3)]! & (1 << (bit & 7)))) return false
      }
      return true
    })
  }
}
