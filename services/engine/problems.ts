import { Subject } from 'rxjs'
import { faultOf, word } from '../../machines/common/failure.ts'
import { warn } from '../host/warn.ts'
import type { Problem } from './types.ts'

const MAX_PROBLEMS = 1000

export type Print = (subject: string, message: string) => void

/** What is wrong now, by subject. Each new problem is also printed, once. */
export class Problems {
  readonly changed = new Subject<void>()
  readonly #current = new Map<string, Problem>()
  readonly #print: Print

  constructor(print: Print = warn) {
    this.#print = print
  }

  list(): Problem[] {
    return [...this.#current.values()]
  }

  report(subject: string, error: unknown): () => void {
    const problem = { ...faultOf(error), subject, at: Date.now() }
    const [earlier, message] = [this.#current.get(subject), word(problem, 'en')]
    if (!earlier || word(earlier, 'en') !== message) this.#print(subject, message)
    this.#current.set(subject, problem)
    // The oldest has been printed, and gives way.
    if (this.#current.size > MAX_PROBLEMS) this.#current.delete(this.#current.keys().next().value!)
    this.changed.next()
    return () => void (this.#current.get(subject) === problem && this.clear(subject))
  }

  /** Given a code, it leaves any other problem of that subject. */
  clear(subject: string, code?: string): void {
    if (code && this.#current.get(subject)?.code !== code) return
    if (this.#current.delete(subject)) this.changed.next()
  }
}
