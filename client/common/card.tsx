/** A card under Settings > Plugins, in the host's look. card.css lists the classes for its content. */
import { useState, useSyncExternalStore, type ComponentType, type ReactNode } from 'react'
import { addStyles, fillSlot, type AppContext } from '../host/plugin.ts'
import css from './card.css'

interface CardProps {
  readonly title: string
  readonly description: string
  /** A word or two beside the title. */
  readonly badge?: string
  /** Mounted only while the card is open. */
  readonly children: ReactNode
}

export function Card({ title, description, badge, children }: CardProps) {
  const [open, setOpen] = useState(false)
  return (
    <li className="orrery-card" data-open={open}>
      <button type="button" className="orrery-card-head" aria-expanded={open} onClick={() => setOpen(!open)}>
        <span>
          <strong>{title}</strong>
          <small>{description}</small>
        </span>
        {badge && <span className="orrery-badge">{badge}</span>}
        <svg width="14" height="14" viewBox="0 0 14 14" aria-hidden="true">
          <path d="M3 5.5 7 9.5l4-4" fill="none" stroke="currentColor" strokeWidth="1.3" />
        </svg>
      </button>
      {open && <div className="orrery-card-body">{children}</div>}
    </li>
  )
}

/** Shows a card. The host half must register `namespace` with `registerSettings`. */
export function mountCard(ctx: AppContext, namespace: string, card: ComponentType): void {
  addStyles(ctx, css)
  fillSlot(ctx, 'settings.plugin.item', { key: namespace }, card)
}

interface SettingsScope {
  getSnapshot(): { value?: Record<string, string> }
  subscribe(changed: () => void): () => void
  set(field: string, value: string): Promise<unknown>
}

/** Makes a hook that gives a field of the namespace and its setter, which is absent where nothing can be saved. */
export function settingsHook(ctx: AppContext, namespace: string) {
  let scope: SettingsScope | undefined
  ctx.inject(['settingsScope', 'connection', 'remote'], (inner) => {
    scope = (inner.get('settingsScope') as { bind(options: object): SettingsScope }).bind({ namespace })
  })
  const subscribe = (changed: () => void) => scope?.subscribe(changed) ?? (() => {})
  return function useSetting(field: string) {
    const value = useSyncExternalStore(subscribe, () => scope?.getSnapshot().value?.[field] ?? '')
    return [value, scope && ((next: string) => scope!.set(field, next))] as const
  }
}
