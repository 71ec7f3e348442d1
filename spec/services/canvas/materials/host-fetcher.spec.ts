import web from '@deepseek-ai/dsh-web'
import { fetchViaHost } from '../../../../services/host/web.ts'
import { startHost } from '../../../support/host.ts'
import { assert, test } from '../../../support/test.ts'

test('the harness’s fetcher is passed over while it has no provider, and its refusal stands once it has', async (t) => {
  const { ctx } = await startHost(t, { codeRuntime: false, rows: [[web, {}]] })
  const fetched = (url) => fetchViaHost(ctx, url, new AbortController().signal)
  assert.equal(await fetched('http://far.test/'), undefined)

  const page = {
    url: 'http://far.test/b',
    statusCode: 200,
    body: { kind: 'html', content: '潮' },
    truncated: true,
  }
  const answer = async ({ url }) => (url.endsWith('/a') ? page : Promise.reject(new Error('blocked')))
  ctx.get('web').registerFetchProvider({ id: 'stand-in', available: () => true, fetch: answer })
  const { url, kind, bytes, truncated } = await fetched('http://far.test/a')
  assert.deepEqual([url, kind, String(bytes), truncated], [page.url, 'html', '潮', true])
  await assert.rejects(fetched('http://far.test/c'), /blocked/)
})
