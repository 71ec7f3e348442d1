import { headless, launch } from '../../support/launch.ts'
import { BATCH, formIn } from '../../support/router.ts'
import { assert, test } from '../../support/test.ts'

const SLOW = { deadline: 300_000 }

test(
  'in the web app a batch is routed to PTC, a fork starts with its parent’s pin, and pins and forms outlive kill -9',
  async (t) => {
    const host = await launch(t)
    const [pinned, routed] = [await host.session(), await host.session()]
    assert.equal(formIn((await host.say(routed, BATCH))[0]), 'ptc')
    assert.equal(formIn((await host.say(pinned, BATCH))[0]), 'ptc')
    assert.equal((await host.command(pinned, '/mode native')).kind, 'success')
    const fork = async (sessionId) => (await host.rpc('session.fork', { sessionId })).sessionId
    const [heir, released, unpinned] = [await fork(pinned), await fork(pinned), await fork(routed)]
    assert.equal(formIn((await host.say(heir, BATCH))[0]), 'native')
    await host.command(released, '/mode auto')
    await host.stop('SIGKILL')

    const again = await launch(t, { home: host.home })
    assert.equal(formIn((await again.say(pinned, BATCH))[0]), 'native')
    assert.equal(formIn((await again.say(routed, '继续'))[0]), 'ptc')
    assert.match((await again.command(pinned, '/mode')).text, /由你固定/)
    for (const session of [released, unpinned])
      assert.match((await again.command(session, '/mode')).text, /自动选择/)
    assert.doesNotMatch(host.stderr + again.stderr, /orrery/)
  },
  SLOW,
)

test(
  'the headless profile routes its one task, and exits',
  async (t) => {
    const host = await headless(t, BATCH, { script: (request) => `form: ${formIn(request)}` })
    assert.deepEqual([host.status, host.stdout.trim(), host.stderr], [0, 'form: ptc', ''])
  },
  SLOW,
)
