/** A plugin for the launched host, through which a spec calls tools, reloads Orrery and weighs the process. */
import { randomUUID } from 'node:crypto'
import { readdirSync } from 'node:fs'
import { json } from 'node:stream/consumers'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

export const inject = ['webServer', 'tools', 'loader']

export function apply(ctx) {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc')
  const actions = {
    async call({ name, args = {} }) {
      const signal = new AbortController().signal
      const { isError, value, content } = await ctx.tools.execute({
        callId: randomUUID(),
        name,
        arguments: args,
        signal,
      })
      return { isError, value, text: content.map(({ text }) => text).join('') }
    },
    tools: () => ctx.tools.schemas().map(({ name }) => name),
    async reload({ row }) {
      await [...ctx.loader.entries()].find(({ options }) => options.id === row).fiber.restart()
      await ctx.loader.await()
    },
    weigh() {
      collect()
      const count = (folder) => (process.platform === 'linux' ? readdirSync(folder).length : 0)
      const timers = process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length
      return {
        heap: process.memoryUsage().heapUsed,
        timers,
        files: count('/proc/self/fd'),
        threads: count('/proc/self/task'),
      }
    },
  }
  async function handler(request, response) {
    const { action, ...input } = await json(request)
    response.end(JSON.stringify((await actions[action](input)) ?? {}))
  }
  ctx.effect(() => ctx.webServer.register({ kind: 'exact', path: '/probe', handler }))
}
