/** Everything under `<prefix>/api`. */
import type { Routes } from '../host/http/routes.ts'
import { canvasRoutes } from './canvas-routes.ts'
import { modelRoutes } from './model-routes.ts'
import type { Studio } from './studio.ts'

export const apiRoutes = (studio: Studio): Routes => ({ ...canvasRoutes(studio), ...modelRoutes(studio) })
