/** The real `dsh` as a child process, with the built package mounted and a scripted model on loopback. */
import { execFile, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkout, harnessBin, mountCheckout } from '../../scripts/harness.ts'
import { serveModel } from './scripted-model.ts'
import { until } from './test.ts'

/** An environment in which `home` is both the person's home and the harness's. */
const homeEnv = (home) => ({ PATH: process.env.PATH, HOME: home, DSH_HOME: home, LC_ALL: 'C.UTF-8' })

async function start(t, before, after, options) {
  const { home = t.folder(), script = () => 'ok', patch = [], mount = true, env } = options
  const model = options.model ?? (await serveModel(t, script))
  const patchFile = join(t.folder(), 'patch.yml')
  writeFileSync(patchFile, JSON.stringify(patch))
  const args = [harnessBin, ...before, ...(mount ? mountCheckout(home) : []), '--patch', patchFile, ...after]
  const child = spawn(options.node ?? process.execPath, args, {
    cwd: home,
    env: {
      ...homeEnv(home),
      TMPDIR: t.folder(),
      DSH_TELEMETRY_DISABLED: '1',
      DEEPSEEK_API_KEY: 'scripted',
      DEEPSEEK_BASE_URL: model.url,
      DEEPSEEK_SEARCH_BASE_URL: model.url,
      ...env,
    },
  })
  const exited = once(child, 'close')
  const stop = (signal = 'SIGTERM') => (child.kill(signal), exited)
  t.defer(() => stop('SIGKILL'))
  const host = { home, model, child, exited, stop, stdout: '', stderr: '' }
  child.stdout.on('data', (text) => (host.stdout += text))
  child.stderr.on('data', (text) => (host.stderr += text))
  return host
}

/**
 * Boots the web app. `patch` is a user's patch, such as `[{ id: 'orrery-router', config: { threshold: 3 } }]`.
 * Pass an earlier host's `home` to restart it.
 */
export async function launch(t, options = {}) {
  const flags = ['--port', String(options.port ?? 0), ...(options.open ? [] : ['--no-open'])]
  const host = await start(t, ['web'], flags, options)
  const url = await until(() => {
    if (host.child.exitCode !== null) throw new Error(`The host exited:\n${host.stderr}`)
    return /dsh web: (http:\S+)/.exec(host.stdout)?.[1]
  }, 120_000)

  const headers = { 'content-type': 'application/json' }
  const post = (path, body) =>
    fetch(`${url}/api/${path}`, { method: 'POST', headers, body: JSON.stringify(body) })

  async function rpc(method, payload = {}) {
    const response = await post(method, { type: 'client-request', rpcId: randomUUID(), method, payload })
    const { result } = await response.json()
    if (!result.ok) throw new Error(`${method}: ${result.error.message}`)
    return result.value
  }

  async function turnsEnded(sessionId) {
    const { events } = await rpc('session.history', { sessionId })
    return events.findLast(({ event }) => event.type === 'turn/end')?.event.data.turn ?? 0
  }

  return Object.assign(host, {
    url,
    rpc,

    /** Creates a session that the sidebar lists, and returns its id. */
    async session(cwd = host.home) {
      const { workspace } = await rpc('workspace.create', { path: cwd })
      return (await rpc('session.create', { workspaceId: workspace.workspaceId })).sessionId
    },

    /** Sends a person's message, waits for the turn, and returns the requests that the model got. */
    async say(sessionId, text) {
      const [before, turns] = [host.model.requests.length, await turnsEnded(sessionId)]
      await rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
      await until(async () => (await turnsEnded(sessionId)) > turns)
      return host.model.requests.slice(before)
    },

    /** Allows each request that reaches the chat's approval panel, as a person there would. */
    approveAll(onApproved = () => {}) {
      const socket = new WebSocket(`${url.replace('http', 'ws')}/api/events.mux`)
      t.defer(() => socket.close())
      socket.onmessage = ({ data }) => {
        const { rpcId, payload } = JSON.parse(data)
        if (payload?.type !== 'approval/requested') return
        const { sessionId, approvalId, reason } = payload
        onApproved(reason)
        const result = { ok: true, value: { sessionId, approvalId, outcome: 'allowed-once' } }
        // The host may be killed before it has answered.
        post('respond', { type: 'client-response', rpcId, result }).catch(() => {})
      }
    },

    /** Runs a slash command as the composer does, and returns `{ kind, text }`. */
    command: async (agentId, line) =>
      (await rpc('commands/execute', { args: { agentId, line, images: [] } })).result,
  })
}

/** Runs one task in the headless profile to its end. */
export async function headless(t, task, options = {}) {
  const host = await start(t, ['--profile', 'headless'], [task], options)
  const [status] = await host.exited
  return Object.assign(host, { status })
}

/** Runs the built command line on `home`. */
export function orrery(home, args, { env, input, cwd = home } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...homeEnv(home), ...env }, maxBuffer: 2 ** 28 }
    execFile(process.execPath, [join(checkout, 'lib/cli.js'), ...args], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    ).stdin.end(input)
  })
}
