import { distance } from 'fastest-levenshtein'

const fold = (name: string) => name.toLowerCase().replaceAll(/[\s_-]/g, '')

/** The names that `typed` most likely meant, best first. Case and separators do not count. */
export function nearest(typed: string, names: Iterable<string>, limit = 3): string[] {
  const wanted = fold(typed.slice(0, 200))
  const allowed = Math.max(1, Math.floor(wanted.length / 3))
  return Array.from(names, (name) => {
    const known = fold(name)
    const contained =
      Math.min(known.length, wanted.length) > 2 && (known.includes(wanted) || wanted.includes(known))
    const edits = distance(wanted, known)
    return { name, edits, close: contained || edits <= allowed }
  })
    .filter(({ close }) => close)
    .sort((a, b) => a.edits - b.edits)
    .slice(0, limit)
    .map(({ name }) => name)
}
