import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'

/** Thrown by a handler to answer with an error. */
export const refusal = (status, error, headers = {}) => ({ status, headers, body: { error } })

/**
 * A JSON server on loopback, closed with `t`; gives its address. `handle({ method, url, headers, text, closed })`
 * returns or throws `{ status, headers, body }`. With `drop` the connection breaks; `raw` is sent as it is.
 */
export async function serveJson(t, handle) {
  const server = createServer(async (request, response) => {
    const { method, headers } = request
    const [url, closed] = [new URL(request.url, `http://${headers.host}`), once(response, 'close')]
    const reply = await text(request)
      .then((body) => handle({ method, url, headers, text: body, closed }))
      .catch((thrown) => (thrown instanceof Error ? refusal(500, thrown.stack) : thrown))
    if (reply.drop) return request.socket.destroy()
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers })
    response.end(reply.raw ?? JSON.stringify(reply.body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.defer(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

/** A port that was free a moment ago. */
export async function freePort() {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}
