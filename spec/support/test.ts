/** uvu with a deadline per test and cleanup that always runs. `npm test` runs what a file registers. */
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { suite } from 'uvu'

export { default as assert } from 'node:assert/strict'

export const tests = suite()

/** Collects cleanups, which `close` runs in reverse order. Tests get one as `t`; benchmarks make their own. */
export function scope() {
  const cleanups = []
  return {
    defer: (cleanup) => void cleanups.push(cleanup),
    /** A new empty folder, removed at the end. */
    folder() {
      const path = mkdtempSync(join(tmpdir(), 'spec-'))
      cleanups.push(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 }))
      return path
    },
    /** Runs them all, and then throws the first failure. */
    async close() {
      const failures = []
      while (cleanups.length > 0) await Promise.try(cleanups.pop()).catch((error) => failures.push(error))
      if (failures.length > 0) throw failures[0]
    },
  }
}

async function within(ms, what, work) {
  let timer
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`${what} did not finish in ${ms} ms.`)), ms)
  })
  try {
    await Promise.race([work(), late])
  } finally {
    clearTimeout(timer)
  }
}

/** Thrown by a test that this machine cannot run. It is reported and not counted; where `CI` is set, it fails. */
export class Unrunnable extends Error {}

export function test(name, body, { deadline = 60_000 } = {}) {
  tests(name, async () => {
    const t = scope()
    try {
      await within(deadline, 'The test', async () => body(t))
    } catch (error) {
      if (error instanceof Unrunnable && !process.env.CI) return console.log(`\nSkipped: ${error.message}`)
      // uvu prints only the message and a few frames, and misreads Node's assertion errors.
      throw Object.assign(new Error(error?.stack ?? String(error)), { stack: '' })
    } finally {
      await within(deadline, 'Cleanup', t.close)
    }
  })
}

test.only = () => {
  throw new Error('Remove .only. To run one file: npm test -- <part of its path>')
}

/** Polls until `probe` gives something truthy, and returns that. */
export async function until(probe, ms = 30_000) {
  const end = Date.now() + ms
  for (;;) {
    const value = await probe()
    if (value) return value
    if (Date.now() > end) throw new Error(`Still false after ${ms} ms: ${probe}`)
    await sleep(10)
  }
}
