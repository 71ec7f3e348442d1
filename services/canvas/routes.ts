/** Everything under `<prefix>/api`. */
import { bridgeRoutes } from '../bridge/routes.ts'
import type { Routes } from '../host/http/routes.ts'
import { canvasRoutes } from './canvas-routes.ts'
import { materialRoutes } from './materials/routes.ts'
import { mirrorRoutes } from './mirror-routes.ts'
import { modelRoutes } from './model-routes.ts'
import { researchRoutes } from './research/routes.ts'
import type { Studio } from './studio.ts'

export const apiRoutes = (studio: Studio, linkHosts: readonly string[]): Routes => ({
  ...canvasRoutes(studio),
  ...modelRoutes(studio),
  ...materialRoutes(studio, linkHosts),
  ...researchRoutes(studio),
  ...mirrorRoutes(studio),
  ...bridgeRoutes(studio.ctx, studio.logs),
})
