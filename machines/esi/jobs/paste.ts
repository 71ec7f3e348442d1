/**
 * Reads a list of items as the game copies it or a person types it. A line may be cut into name and quantity in
 * several ways; the one whose name is exactly an item's is taken. Nothing is matched approximately.
 */
import { COUNTER, MULTIPLE, parseQuantity } from './quantity.ts'

const MAX_LINE = 600

/** The items that have exactly this name. */
export type Lookup = (name: string) => readonly number[]

export interface Pasted {
  readonly typeId: number
  readonly quantity: number
  /** A blueprint that is no market item: a copy, or one that is unpackaged and so may be a copy. */
  readonly blueprint?: 'copy' | 'unpackaged'
  /** A charge in a fitted module, of which a fitting does not say how many. */
  readonly loaded?: true
}

interface Problem {
  readonly reason: 'unknown_item' | 'ambiguous_item' | 'unclear_quantity' | 'several_items' | 'mutated_module'
  /** The part of the line that is most likely the name. */
  readonly name: string
}

export interface Unparsed extends Problem {
  readonly line: number
  readonly text: string
}

type Reading = Pasted[] | Problem

const NAME_HEADING =
  /^(names?|items?|types?|(item|type|ore|product) ?(name|type)|materials?|products?|名称|名字|(物品|商品|材料|产品)(名称|类型)?|类型)$/i
const QUANTITY_HEADING =
  /^(quantity|qty\.?|amount|count|units|required|needed|stock|数量|个数|所需|库存)( ?\(.*\))?$/i
/** Columns whose figures count nothing. */
const MEASURE_HEADING = /\b(price|cost|value|isk|id|level)\b|typeid|价|成本|体积|等级/i
const MEASURE = /(m3|isk|星币|km|au)$/i
/** Section titles of a fitting, an empty slot, a sum under a multibuy, a table's rule, a code fence. */
const FURNITURE =
  /^(\[(empty|空).*\]|((high|med(ium)?|mid|low|rig|sub ?system|service) ?(power|slots?)?|drones?( bay)?|fighters?|charges|cargo|minerals|components|[高中低](能量)?槽|改装件(插槽)?|子系统|无人机|弹药|货柜舱?):?|(total|总计|合计|总价)(?![ ]?\p{L}).*|[-=_|:+\s]+|```\w*)$/iu
const BLUEPRINT = /blueprint(?! \p{L}{2})|蓝图(?!\p{Script=Han})/iu
const COPY = /\s*(?:\((?:copy|bpc|拷贝|复制品?|副本)\)|(?<=blueprint) (?:copy|bpc)|(?<=蓝图)(?:拷贝|副本))/i
const ORIGINAL = /\s*\((?:original|bpo|原图|原本)\)/i
const FIGURE = `-?\\d[\\d.,'’]*(?: \\d{3}(?!\\d|(?!x |个)\\p{L}))*(?:[.,]\\d+)?(?: ?(?:[千万亿]|[mb]il(?:lion)?)|${MULTIPLE})?`
const QUANTITY_AFTER = new RegExp(`^(${FIGURE})(?: ?(?:[x×]|${COUNTER}|units?|pcs))?$`, 'iu')
const QUANTITY_BEFORE = new RegExp(
  `^[x×]?(${FIGURE})(?: ?[x×*] | ?(?:×|${COUNTER}) ?| units? of |,? |(?=\\p{Script=Han}))(.+)$`,
  'iu',
)

const isProblem = (reading: Reading): reading is Problem => 'reason' in reading

/** The ways to cut a phrase into a name and a quantity, likeliest first. */
function* cuts(phrase: string): Generator<[name: string, quantity?: string]> {
  yield [phrase]
  // "Tritanium (x5)", and a kill report's "Tritanium, Qty: 5 (Cargo)".
  for (const pattern of [
    /^(.+?) ?\((?:x|qty:|quantity:)? ?(\d[^()]*)\)$/i,
    /^(.+), qty: ([^()]+?)(?: \(.+\))?$/i,
  ]) {
    const [, name, quantity] = pattern.exec(phrase) ?? []
    if (name) yield [name, quantity]
  }
  // A name may itself end in a number, so every place where a number starts is tried.
  for (const { index } of phrase.matchAll(/(?<![\d-])-?\d/g)) {
    const quantity = QUANTITY_AFTER.exec(phrase.slice(index))?.[1]
    const before = phrase.slice(0, index)
    if (!quantity || !/[ ,:=×*x\p{Script=Han}]$/iu.test(before)) continue
    yield [before.replace(/(?:[ *]x|(?<=\p{Script=Han})x|[,:=×*]| -)? ?$/iu, '').trim(), quantity]
    // "Capital Shield Transporter X 5".
    if (/ x $/i.test(before)) yield [before.trim(), quantity]
  }
  const [, quantity, name] = QUANTITY_BEFORE.exec(phrase) ?? []
  if (name) yield [name, quantity]
  // "10 425mm Railgun I" and "10 万王宝座级" are no ten thousands.
  for (const pattern of [/^([\d.,'’]+)(?: |(?=\p{Script=Han}))(.+)$/u, /^(\d+(?: \d{3})+) (.+)$/]) {
    const [, first, rest] = pattern.exec(phrase) ?? []
    if (rest) yield [rest, first]
  }
}

function readCut(phrase: string, lookup: Lookup): Reading {
  let likeliest = phrase
  for (const [written, figure] of cuts(phrase)) {
    // The client marks a translated name with a star. One real name ends with its own.
    const name = written.startsWith('*') ? written.replace(/\*\*$/, '*') : written.replace(/\s*\*$/, '')
    const ids = name ? lookup(name) : []
    if (likeliest === phrase) likeliest = name
    if (ids.length === 0) continue
    if (ids.length > 1) return { reason: 'ambiguous_item', name }
    const quantity = figure === undefined ? 1 : parseQuantity(figure)
    return quantity ? [{ typeId: ids[0]!, quantity }] : { reason: 'unclear_quantity', name }
  }
  return { reason: 'unknown_item', name: likeliest }
}

/** Some items have "Blueprint Copy" in their own name, so a mark is looked for only in what is no name. */
function readPhrase(phrase: string, lookup: Lookup): Reading {
  const plain = readCut(phrase, lookup)
  const mark = isProblem(plain) && [COPY, ORIGINAL].find((pattern) => pattern.test(phrase))
  if (!mark) return plain
  const reading = readCut(phrase.replace(mark, ''), lookup)
  return mark === COPY && !isProblem(reading) ? [{ ...reading[0]!, blueprint: 'copy' }] : reading
}

/** Where a table's heading puts names and quantities. */
interface Columns {
  readonly name: number
  /** -1 if no column is known to hold them. */
  readonly quantity: number
  readonly measures: readonly number[]
}

/** The cell with the quantity: empty for one assembled item, undefined if it cannot be told. */
function quantityCell(cells: readonly string[], at: number, typeId: number): string | undefined {
  const next = cells[at + 1]
  // Any figure there that is no measure is meant as the quantity, even if it cannot be read.
  if (next === '' || (next && /\d|^(#|(n\/a|nan|-?inf(inity)?|-|\?+)$)/i.test(next) && !MEASURE.test(next)))
    return next
  // A scan lists the type's id, which is no quantity.
  const figures = cells.filter((cell) => parseQuantity(cell) && cell !== String(typeId))
  if (figures.length === 0) return ''
  // A ship's contents end with the quantity; in an inventory, a later number is a level.
  const plain = figures[0] === cells[at - 1] || (cells.length <= 4 && !/m3|isk|星币/i.test(cells.join()))
  return figures.length === 1 && plain ? figures[0] : undefined
}

/** Whether a later cell lists another item. A group may be named like an item, but has no quantity of its own. */
function listsAnother(cells: readonly string[], at: number, lookup: Lookup): boolean {
  const isFigure = (column: number) => parseQuantity(cells[column] ?? '')
  const sides = [1, -1].filter((side) => isFigure(at + side) || (side > 0 && cells[at + 1] === ''))
  const onlyNames = cells.every((cell) => /\p{L}/u.test(cell) && !MEASURE.test(cell))
  return cells.some((cell, column) => {
    if (column <= at || !/\p{L}/u.test(cell) || MEASURE.test(cell) || cells[at]!.includes(cell)) return false
    const counted = onlyNames || /\d/.test(cell) || sides.some((side) => isFigure(column + side))
    return counted && !isProblem(readPhrase(cell, lookup))
  })
}

function readCells(cells: readonly string[], columns: Columns | undefined, lookup: Lookup): Reading {
  // The name is the first text. A later cell may be a group that is named like an item.
  const at = columns?.name ?? cells.findIndex((cell) => /\p{L}/u.test(cell) && !parseQuantity(cell))
  const name = cells[at] ?? ''
  if (!columns && listsAnother(cells, at, lookup)) return { reason: 'several_items', name }
  const reading = readPhrase(name, lookup)
  if (isProblem(reading)) return reading
  const item = reading[0]!
  const details = cells.slice(at + 1).join('\t')
  const isBlueprint = BLUEPRINT.test(name)
  const copied = isBlueprint &&
    /\bcopy\b|\bbpc\b|拷贝|副本|复制/i.test(details) && { blueprint: 'copy' as const }
  // The industry window lists material and time efficiency, then the runs left.
  const runs = isBlueprint && !columns && /^(?:\d|10)%?\t(?:1?\d|20)%?\t(-1|∞|\d+)(\t|$)/.exec(details)?.[1]
  if (runs) return [{ ...item, blueprint: /^\d/.test(runs) ? 'copy' : 'unpackaged' }]
  if (item.quantity > 1) return [{ ...item, ...copied }]

  const counts = cells.map((cell, column) => (columns?.measures.includes(column) ? 'measure' : cell))
  const cell =
    columns && columns.quantity >= 0 ? (cells[columns.quantity] ?? '') : quantityCell(counts, at, item.typeId)
  const quantity = cell === '' ? 1 : parseQuantity(cell ?? '')
  if (!quantity) return { reason: 'unclear_quantity', name }
  const unsure = isBlueprint && cell === '' && !/original|原图|原本/i.test(cells.join())
  return [{ ...(unsure && { blueprint: 'unpackaged' }), ...item, quantity, ...copied }]
}

const unquote = (cell: string) =>
  cell
    .trim()
    .replace(/^"(.*)"$/, '$1')
    .trim()
const commaCells = (line: string) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/).map(unquote)
const cellsOf = (line: string) =>
  line.includes('\t')
    ? line.split('\t').map(unquote)
    : line
        .replace(/^\||\|$/g, '')
        .split(/ *[;|] *| {2,}/)
        .map(unquote)

function headingOf(cells: readonly string[]): Columns | undefined {
  const name = cells.findIndex((cell) => NAME_HEADING.test(cell))
  const quantity = cells.findIndex((cell) => QUANTITY_HEADING.test(cell))
  const measures = cells.flatMap((cell, column) => (MEASURE_HEADING.test(cell) ? column : []))
  return name >= 0 && (quantity >= 0 || measures.length > 0) ? { name, quantity, measures } : undefined
}

/** A line with no columns: one item, several with commas between them, or a module and its charge. */
function readProse(line: string, inFitting: boolean, lookup: Lookup): Reading {
  const phrase = line
    .replace(/\s*\/offline$/i, '')
    .replace(/^(?:[-•*>]|\d+[.)]) (?:\[[ x]\] )?/, '')
    .replace(/(?<=\d[kmb]?)\.$|。$/, '')
  const whole = readPhrase(phrase, lookup)
  if (!isProblem(whole) || whole.reason !== 'unknown_item') return whole
  const parts = phrase.split(/[;、和]|,? and | \+ |,(?!\d{3}\b)/).flatMap((part) => part.trim() || [])
  if (parts.length > 1 && parts.length <= 40) {
    const readings = parts.map((part) => readPhrase(part, lookup))
    const problem = readings.find(isProblem)
    const items = (readings as Pasted[][]).flat()
    if (!problem) return items.map((item, at) => (inFitting && at > 0 ? { ...item, loaded: true } : item))
    if (!isProblem(readings[0]!)) return problem
  }
  return whole
}

const clean = (line: string) =>
  line
    .replaceAll(/<\/?(?:localized|url|a|font|b)\b[^<>]*>|[\u200b-\u200f\ufeff]/g, '')
    .replaceAll(/(\*\*|`)([^*`]+)\1/g, '$2')
    .normalize('NFKC')
    .replaceAll(/^ +| +$/g, '')

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/)

export function parsePaste(
  lines: readonly string[],
  lookup: Lookup,
): { items: Pasted[]; unparsed: Unparsed[] } {
  const items: Pasted[] = []
  const unparsed: Unparsed[] = []
  let heading: (Columns & { split: typeof cellsOf; width: number }) | undefined
  let inFitting = false
  let inMutation = false

  /** Undefined for a line that lists nothing. */
  function read(line: string): Reading | undefined {
    const bare = line.trim()
    if (/^[\s,;"]*$/.test(bare)) return void (inMutation = false)
    if ((inMutation ||= /^\[\d+\] /.test(bare)) || /\[\d\d?\]$/.test(bare))
      return { reason: 'mutated_module', name: '' }
    const ship = /^\[([^,\]]+),.*\]$/.exec(bare)?.[1]
    if (ship) return ((inFitting = true), readPhrase(ship.trim(), lookup))

    for (const split of /\d/.test(bare) ? [] : [cellsOf, commaCells]) {
      const cells = split(line)
      const columns = headingOf(cells)
      if (!columns || lookup(cells[0]!).length > 0) continue
      const sideBySide = cells.lastIndexOf(cells[columns.name]!) > columns.name
      return void (heading = sideBySide ? undefined : { ...columns, split, width: cells.length })
    }
    const headed = heading?.split(line) ?? []
    // Only tabs keep the place of an empty cell, and a row of another width may have commas of its own.
    const tabbed = line.includes('\t')
    const columns = headed.length === heading?.width || (tabbed && headed.length > 1) ? heading : undefined
    const cells = columns ? headed : /^"[^"]*",|^[^\t]*,"/.test(bare) ? commaCells(bare) : cellsOf(line)

    const prose = columns || tabbed ? undefined : readProse(unquote(bare), inFitting, lookup)
    if (prose && !isProblem(prose)) return prose
    const reading = cells.length > 1 || !prose ? readCells(cells, columns, lookup) : prose
    const title =
      FURNITURE.test(bare) ||
      cells.every((cell) => NAME_HEADING.test(cell)) ||
      (headingOf(bare.split(' '))?.quantity ?? -1) >= 0
    return isProblem(reading) && title ? undefined : reading
  }

  lines.forEach((written, index) => {
    const reading =
      written.length > MAX_LINE ? { reason: 'unknown_item' as const, name: '' } : read(clean(written))
    if (reading && isProblem(reading))
      unparsed.push({ line: index + 1, text: written.trim().slice(0, 200), ...reading })
    else items.push(...(reading ?? []))
  })
  return { items, unparsed }
}
