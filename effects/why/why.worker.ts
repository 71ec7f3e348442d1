import { workerData } from 'node:worker_threads'
import { History, type HistoryOptions } from '../../data/why/history.ts'
import type { Asker, FileQuery, PhraseQuery, TurnQuery } from '../../machines/why/answers.ts'
import { serveCalls } from '../common/worker.ts'

const PATIENCE_MS = 1000

let opened: History | undefined

const history = () =>
  (opened ??= new History({ ...(workerData as HistoryOptions), watch: true, patienceMs: PATIENCE_MS }))

const calls = serveCalls({
  check: (question: [Asker, FileQuery]) => history().check(...question),
  file: (question: [Asker, FileQuery]) => history().file(...question),
  find: (question: [Asker, PhraseQuery]) => history().find(...question),
  recall: (question: [Asker, TurnQuery]) => history().recall(...question),
  // One string crosses between threads several times faster than thousands of objects.
  sessions: async () => JSON.stringify(await history().sessions()),
  /** Starts catching up and returns at once, so that the indexing keeps no process alive. */
  warm: () =>
    void history()
      .census()
      .catch(() => {}), // The next question meets the same error.
})

export type WhyCalls = typeof calls
