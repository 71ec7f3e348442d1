/** Everything that a `Slot` can hold. The styles travel with the code, so they too load on demand. */
import tools from './research.css' with { type: 'text' }
import views from './views.css' with { type: 'text' }

document.head.append(Object.assign(document.createElement('style'), { textContent: tools + views }))

export { Findings } from './findings.tsx'
export { HighlightButton, Marks } from './highlights.tsx'
export { Lesson } from './lesson.tsx'
export { Mentions } from './mentions.tsx'
export { CanvasChoices, SelectionChoices, SelectionTools } from './menus.tsx'
export { MoreSettings } from './settings.tsx'
export { Tokens } from './tokens.tsx'
