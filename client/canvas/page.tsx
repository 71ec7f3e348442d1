/** The canvas page. `?canvas=<id>` opens a canvas, and `&node=<id>` lands on one of its nodes. */
import { createRoot } from 'react-dom/client'
import type { Catalog } from '../../machines/canvas/protocol.ts'
import { api } from '../common/api.ts'
import '../common/page.css'
import { followAppearance } from '../host/appearance.ts'
import { App } from './app.tsx'
import { savedModel } from './composer.tsx'
import { API, complain, lastCanvas } from './connection.ts'
import { onKey } from './keys.ts'
import { listenForMaterials } from './materials/lazy.tsx'
import { fillSlots } from './research/slot.tsx'
import { listenToApp } from './sessions/host-link.ts'
import { openLink } from './sessions/open.ts'
import { keepToTail } from './sessions/tail.ts'
import { remembered, state, update, type State } from './state.ts'
import './styles/app.css'
import './styles/card.css'
import './styles/panel.css'
import './styles/sessions.css'
import './styles/text.css'

const loadCatalog = () => api<Catalog>(`${API}/models`).then((catalog) => update({ catalog }))

followAppearance()
fillSlots(() => import('./research/slots.ts'))
// Switching to the chat unloads the page, and must not cost what has been typed.
const savedDraft = remembered<Partial<State>>('unsent', sessionStorage)
addEventListener('pagehide', () =>
  savedDraft.set({ draft: state.draft, mentions: state.mentions, role: state.role }),
)
update({ model: savedModel.get(), ...savedDraft.get() })
keepToTail()
listenToApp()
listenForMaterials()
void openLink(new URLSearchParams(location.search), lastCanvas.get())
loadCatalog().catch(complain)
// The person may have added a model in Settings. A host that is away is shown by the event stream.
addEventListener('focus', () => loadCatalog().catch(() => {}))
addEventListener('keydown', onKey)
createRoot(document.getElementById('root')!).render(<App />)
