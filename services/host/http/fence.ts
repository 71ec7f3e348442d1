/** The harness's own rule against DNS rebinding and cross-site requests, which it does not apply to plugins. */
import type { IncomingHttpHeaders } from 'node:http'

const LOOPBACK = /^(localhost|\[::1\]|127(\.\d+){3})$/

/** A trusted entry with a port matches only that port; one without matches any. */
export function passesFence(headers: IncomingHttpHeaders, trustedHosts: readonly string[]): boolean {
  const host = URL.parse(`http://${headers.host ?? ''}`)
  if (!host) return false
  const names = [host.hostname, `${host.hostname}:${host.port || 80}`]
  return (
    (LOOPBACK.test(host.hostname) || trustedHosts.some((entry) => names.includes(entry.toLowerCase()))) &&
    headers['sec-fetch-site'] !== 'cross-site' &&
    (headers.origin === undefined || URL.parse(headers.origin)?.host === host.host)
  )
}
