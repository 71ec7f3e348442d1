/** Every address here is a server of this spec on loopback, or is answered by a stand-in. */
import { brotliCompressSync, gzipSync } from 'node:zlib'
import { fetchPage } from '../../../../effects/canvas/materials/fetch-page.ts'
import { reply, serveSite } from '../../../support/materials.ts'
import { assert, test, until } from '../../../support/test.ts'

const loopback = async () => [{ address: '127.0.0.1', family: 4 }]
const from = (site, path, options) => fetchPage(site.url + path, { hosts: [site.host], ...options })

test('a page comes through redirects and compression, and no cookie goes back', async (t) => {
  const site = await serveSite(t, {
    '/a': reply(302, { location: Buffer.from('/潮').toString('latin1'), 'set-cookie': 'id=1' }),
    '/%E6%BD%AE': reply(
      200,
      { 'content-type': 'Text/HTML; charset="GBK"', 'content-encoding': 'gzip' },
      gzipSync('one'),
    ),
    '/b': reply(
      200,
      { 'content-type': 'application/json', 'content-encoding': 'br' },
      brotliCompressSync('two'),
    ),
  })
  const { url, kind, bytes, charset } = await from(site, '/a')
  assert.deepEqual([url, kind, String(bytes), charset], [`${site.url}/%E6%BD%AE`, 'html', 'one', 'GBK'])
  assert.equal(String((await from(site, '/b')).bytes), 'two')
  assert.ok(
    site.requests.every(({ headers }) => !headers.cookie && !headers.authorization && !headers.referer),
  )
})

test('an address that is not public gets no request: by number, by name, or after a redirect', async (t) => {
  const inner = await serveSite(t, { '/': 'private' })
  const named = `http://inner.test:${inner.port}/`
  const site = await serveSite(t, {
    '/number': reply(301, { location: inner.url }),
    '/name': reply(307, { location: named }),
  })
  for (const url of [inner.url, named, `${site.url}/number`, `${site.url}/name`])
    await assert.rejects(fetchPage(url, { hosts: [site.host], resolve: loopback }), { code: 'link.private' })
  assert.equal(inner.requests.length, 0)
})

test('a name is resolved once, and the connection goes to that answer', async (t) => {
  const site = await serveSite(t, { '/': 'here' })
  let lookups = 0
  const options = { hosts: ['wiki.test'], resolve: () => (lookups++, loopback()) }
  assert.equal(String((await fetchPage(`http://wiki.test:${site.port}/`, options)).bytes), 'here')
  assert.equal(lookups, 1)
})

test('each way of failing has its own reason', async (t) => {
  const text = { 'content-type': 'text/plain' }
  const site = await serveSite(t, {
    '/loop': reply(302, { location: '/loop' }),
    '/scheme': reply(302, { location: 'data:,a' }),
    '/video': reply(200, { 'content-type': 'video/mp4' }, 'x'),
    '/bomb': reply(200, { ...text, 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(9 * 2 ** 20))),
    '/declared': (response) => response.writeHead(200, { ...text, 'content-length': 1e9 }).write('x'),
    '/cut': (response) => response.writeHead(200, text).write('half', () => response.destroy()),
  })
  const reasons = {
    '/loop': 'link.redirects',
    '/scheme': 'link.invalid',
    '/missing': 'link.status',
    '/video': 'link.type',
    '/bomb': 'material.too-large',
    '/declared': 'material.too-large',
    '/cut': 'link.failed',
  }
  for (const [path, code] of Object.entries(reasons)) await assert.rejects(from(site, path), { code }, path)
})

test('a page that never ends is given up, and its connection closed', async (t) => {
  const site = await serveSite(t, { '/': (response) => response.writeHead(200).write('…') })
  await assert.rejects(from(site, '/', { seconds: 0.3 }), { code: 'link.slow' })
  await until(() => site.requests.every(({ socket }) => socket.destroyed))
})

test('the harness’s fetcher is used where there is one, and is held to the same rule', async (t) => {
  const inner = await serveSite(t)
  const asked = []
  const options = (url) => ({
    hosts: [],
    resolve: async (name) => (name === 'inner.test' ? loopback() : Promise.reject(new Error('no such name'))),
    viaHost: async (first) => (
      asked.push(first),
      { url, status: 200, kind: 'text', bytes: Buffer.from('a'), truncated: true }
    ),
  })
  assert.equal((await fetchPage('http://far.test/', options('http://far.test/b'))).truncated, true)
  await assert.rejects(fetchPage('http://far.test/', options(inner.url)), { code: 'link.private' })
  await assert.rejects(fetchPage(`http://inner.test:${inner.port}/`, options('')), { code: 'link.private' })
  assert.deepEqual(asked, ['http://far.test/', 'http://far.test/'])
})
