import { hash } from 'node:crypto'

const SAFE_ID = /^[\w.:@-]{1,200}$/

/** LMDB keys are short and mangle some characters, so an unusual id is hashed. The head keeps the original. */
export function instanceKey(machine: string, id: string): string {
  return `${machine}/${SAFE_ID.test(id) ? id : `#${hash('sha256', JSON.stringify(id), 'base64url')}`}`
}

/** The keys of one machine's instances, or of all. */
export const machineRange = (machine?: string) =>
  machine ? { start: `${machine}/`, end: `${machine}0` } : {}
