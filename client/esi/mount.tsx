/** The account card: server, client id, scopes, characters and watches. */
import { useEffect, useState } from 'react'
import { messageOf } from '../../machines/common/failure.ts'
import type { CardState } from '../../machines/esi/card.ts'
import { SETTINGS_NAMESPACE } from '../../machines/esi/preferences.ts'
import { api, follow } from '../common/api.ts'
import { Card, mountCard, settingsHook } from '../common/card.tsx'
import { useLanguage } from '../host/appearance.ts'
import { addStyles, type AppContext } from '../host/plugin.ts'
import css from './card.css'
import { Characters } from './characters.tsx'
import type { Panel, UseSetting } from './panel.tsx'
import { Settings } from './settings.tsx'
import { Watches } from './watches.tsx'
import { words } from './words.ts'

const ROUTES = '/orrery/esi'

type Shared = Omit<Panel, 'act' | 'error'>

/** Gives a section its own error line, for the actions that start there. */
function useSection(shared: Shared): Panel {
  const [error, setError] = useState('')
  const act: Panel['act'] = async (work) => {
    setError('')
    try {
      await work((method, path, body) => api(ROUTES + path, body, { method }))
    } catch (failure) {
      setError(messageOf(failure))
    }
  }
  return { ...shared, act, error }
}

function Sections(shared: Shared) {
  return (
    <>
      <Settings {...useSection(shared)} />
      <Characters {...useSection(shared)} />
      <Watches {...useSection(shared)} />
    </>
  )
}

function Body({ useSetting }: { useSetting: UseSetting }) {
  const language = useLanguage()
  const say = words(language)
  const [state, setState] = useState<CardState>()
  const [connected, setConnected] = useState(true)
  useEffect(() => follow(`${ROUTES}/events`, setState, setConnected), [])
  return (
    <>
      {(!state || !connected) && (
        <section className={connected ? 'orrery-hint' : 'orrery-error'}>
          {say(connected ? 'connecting' : 'offline')}
        </section>
      )}
      {state && <Sections key={state.server} {...{ state, language, say, useSetting }} />}
    </>
  )
}

export function mount(ctx: AppContext): void {
  const useSetting = settingsHook(ctx, SETTINGS_NAMESPACE)
  addStyles(ctx, css)
  mountCard(ctx, SETTINGS_NAMESPACE, function AccountCard() {
    const say = words(useLanguage())
    return (
      <Card title={say('title')} description={say('description')}>
        <Body useSetting={useSetting} />
      </Card>
    )
  })
}
