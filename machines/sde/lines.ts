/** One text for each row, joined by line breaks. */
export class Lines {
  readonly text: string
  readonly #starts: number[] = [0]

  constructor(text: string) {
    this.text = text
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) this.#starts.push(end + 1)
    this.#starts.push(text.length + 1)
  }

  at(row: number): string {
    return this.text.slice(this.#starts[row] ?? Infinity, this.#starts[row + 1]! - 1)
  }

  /** Visits each row that contains `part`, once, with where in the line it is and whether a word starts there. */
  scan(part: string, visit: (row: number, at: number, length: number, afterSpace: boolean) => void): void {
    const { text } = this
    const starts = this.#starts
    let row = 0
    for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, starts[row + 1])) {
      // Gallops, since a common word is found again within a few rows.
      let step = 1
      for (; row + step < starts.length && starts[row + step]! <= at; step *= 2) row += step
      for (; step >= 1; step >>= 1) if (row + step < starts.length && starts[row + step]! <= at) row += step
      visit(
        row,
        at - starts[row]!,
        starts[row + 1]! - starts[row]! - 1,
        at > 0 && text.charCodeAt(at - 1) === 32,
      )
    }
  }

  #exact: Map<string, number[]> | undefined
  #asked = 0

  /** The rows that are exactly `line`. A table is built once enough has been asked to repay it. */
  rowsEqualTo(line: string): readonly number[] {
    if (!this.#exact && this.#asked++ < 16) {
      const rows: number[] = []
      this.scan(line, (row, _, length) => length === line.length && rows.push(row))
      return rows
    }
    if (!this.#exact) {
      this.#exact = new Map()
      for (let row = 0; row < this.#starts.length - 1; row++) {
        const text = this.at(row)
        if (text && !this.#exact.get(text)?.push(row)) this.#exact.set(text, [row])
      }
    }
    return this.#exact.get(line) ?? []
  }
}
