/** The names of what agents touch. A log from Windows is read by Windows' rules on any machine. */
import { posix, win32 } from 'node:path'
import { unescape } from 'node:querystring'

const WINDOWS = /^([a-z]:([\\/]|$)|\\\\)/i
const ARXIV =
  /^(?:arxiv:\s*|https?:\/\/(?:www\.|export\.)?arxiv\.org\/(?:abs|pdf|html)\/)(\d{4}\.\d{4,5}|[a-z.-]+\/\d{7})(?:v\d+)?(?:\.pdf)?\/?(?:[?#].*)?$/i

export const isWindowsPath = (path: string): boolean => WINDOWS.test(path)

/** `arxiv:<id>` for a paper, a web address without its fragment, or undefined for anything else. */
export function pageName(name: string): string | undefined {
  const paper = ARXIV.exec(name)
  if (paper) return `arxiv:${paper[1]}`
  const url = /^https?:\/\//i.test(name) ? URL.parse(name) : null
  return url?.href.split('#')[0]
}

/** A path or `file:` URL made absolute, lexically. */
export function absolutePath(path: string, cwd: string): string {
  const name = path.startsWith('file://') ? pathOfUrl(path) : path
  const plain = name.startsWith('\\\\?\\') ? name.slice(4) : name
  if (isWindowsPath(plain)) return win32.normalize(plain)
  if (isWindowsPath(cwd)) return win32.resolve(cwd, plain)
  if (!plain.startsWith('/')) return posix.join(cwd, plain)
  return /\/[./]/.test(plain) ? posix.normalize(plain) : plain
}

function pathOfUrl(url: string): string {
  const path = unescape(url.slice('file://'.length))
  return path.replace(/^\/(?=[a-z]:)/i, '')
}
