/** ThoughtDAG's model protocol, answered by the harness's models and agent. */
import { AGENT } from '../../machines/canvas/node.ts'
import type { Routes } from '../host/http/routes.ts'
import { listModels } from '../host/models.ts'
import type { Studio } from './studio.ts'

export function modelRoutes({ ctx }: Studio): Routes {
  return {
    async 'GET /api/models'() {
      const { models, preferred, providers, failures } = await listModels(ctx)
      const vision = models.some((model) => model.vision)
      const agent = { id: AGENT, name: 'Agent', provider: 'harness', vision }
      return {
        models: [...models.map(({ model: _model, ...listed }) => listed), ...(preferred ? [agent] : [])],
        default: preferred?.id ?? null,
        capabilities: { webSearch: false, searchEngine: null, scholarSearch: false, vision },
        harness: { routableProviders: providers, failures },
      }
    },
  }
}
