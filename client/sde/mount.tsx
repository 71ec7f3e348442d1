import { SETTINGS_NAMESPACE } from '../../machines/sde/plan.ts'
import { mountCard, settingsHook } from '../common/card.tsx'
import type { AppContext } from '../host/plugin.ts'
import { SdeCard } from './card.tsx'

export function mount(ctx: AppContext): void {
  const useSetting = settingsHook(ctx, SETTINGS_NAMESPACE)
  mountCard(ctx, SETTINGS_NAMESPACE, () => <SdeCard saved={useSetting('url')} />)
}
