/** A row that is slow to start, with a task that never ends in its first life and needs the row in its second. */
import { setTimeout as sleep } from 'node:timers/promises'
import { forever, job } from './engine.ts'

export const inject = ['orrery']

export async function apply({ orrery }, { life }) {
  let started = false
  const work = life === 1 ? forever : () => console.log(`resumed, started: ${started}`)
  const flow = orrery.register(job(work))
  if (life === 1) await (await flow.open('a')).send({ type: 'start' }).durable
  await flow.heads()
  await sleep(500)
  started = true
}
