/** Later hosts cannot be installed, so this checks our side of their documented calls. */
import * as sessions from '../../../services/host/sessions.ts'
import { startHost } from '../../support/host.ts'
import { assert, test } from '../../support/test.ts'

test('a host with a session controller is called through it, and one with no API says so', async (t) => {
  const host = await startHost(t, { codeRuntime: false })
  const { ctx } = host
  const agent = await host.agent()
  await host.say(agent, 'hello')
  await assert.rejects(sessions.forkSession(ctx, agent.id), { code: 'session.no-api' })

  const calls = []
  const record = async (request) => (calls.push(request), { sessionId: 'child' })
  const resolveAgent = async () => ({ error: { code: 'session/not-found', message: 'Gone' } })
  ctx.provide('sessionController', { create: record, fork: record, prompt: record, resolveAgent })
  const content = [{ type: 'text', text: 'hi' }]
  assert.equal(await sessions.createSession(ctx, '/work'), 'child')
  const { atSeq } = await sessions.forkSession(ctx, agent.id)
  const requestId = await sessions.promptSession(ctx, 'child', content)
  assert.deepEqual(calls, [
    { cwd: '/work' },
    { sessionId: agent.id, atSeq },
    { requestId, sessionId: 'child', mode: 'queue', content },
  ])
  await assert.rejects(sessions.wakeSession(ctx, 'gone'), { code: 'session.not-found' })
})
