/** The stylesheet's colours, for drawing on a 2D canvas. */

const NAMES = [
  'bg',
  'bg-raised',
  'border',
  'border-strong',
  'text',
  'text-faint',
  'accent',
  'warn',
  'wire',
  'branch',
  'note',
  'shape',
  'run',
] as const

export type Palette = Record<(typeof NAMES)[number] | 'font', string>

const palettes = new Map<string | undefined, Palette>()

export function palette(): Palette {
  const { theme } = document.documentElement.dataset
  if (!palettes.has(theme)) {
    const style = getComputedStyle(document.body)
    const colours = NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)])
    palettes.set(theme, { ...Object.fromEntries(colours), font: style.fontFamily })
  }
  return palettes.get(theme)!
}

/** A cleared context whose units are CSS pixels. */
export function freshPen(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) }
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size)
  const pen = canvas.getContext('2d')!
  pen.reset()
  pen.scale(devicePixelRatio, devicePixelRatio)
  return pen
}
