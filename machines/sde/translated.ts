/** Text that the game keeps in several languages, as `{ en, de, ... }`. */
import { isRecord, type Fields } from './shaping/paths.ts'
import { GAME_LANGUAGES, type GameLanguage } from './static-data.ts'

export type Translated = Partial<Record<GameLanguage, string>>

export function isTranslated(value: unknown): value is Translated {
  if (!isRecord(value)) return false
  for (const key in value) if (key.length !== 2 || typeof (value[key] ?? '') !== 'string') return false
  return GAME_LANGUAGES.some((language) => language in value)
}

/** Falls back to English, then to any language. */
export const textIn = (text: Translated, language: GameLanguage): string =>
  text[language] || text.en || Object.values(text).find(Boolean) || ''

/** A copy in which every translated text, at any depth, is one string. */
export function localize(value: unknown, language: GameLanguage): unknown {
  if (Array.isArray(value)) return value.map((item) => localize(item, language))
  if (!isRecord(value)) return value
  if (isTranslated(value)) return textIn(value, language)
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, localize(inner, language)]))
}

export const spellings = (value: Fields): string[] | undefined =>
  isTranslated(value) ? Object.values(value).map((text) => text ?? '') : undefined
