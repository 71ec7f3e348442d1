/** Each canvas's copy outside the store: `<stateDir>/canvases/<id>.thoughtdag.json`. */
import { mkdir, readdir, readFile, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { fail } from '../../machines/canvas/failures.ts'
import {
  readCanvasFile,
  writeHeader,
  writeNode,
  writeWire,
  type Imported,
} from '../../machines/canvas/file.ts'
import type { Contents } from '../../machines/canvas/model.ts'
import { messageOf } from '../../machines/common/failure.ts'
import { writeAtomically } from '../common/atomic-file.ts'

export const SUFFIX = '.thoughtdag.json'

const PIECE_CHARACTERS = 256 * 1024

/** The file's text in pieces, so that writing a large canvas never holds up the host. */
export async function* canvasText({ meta, nodes, wires }: Contents): AsyncGenerator<string> {
  const [header, setAside] = writeHeader(meta, new Date().toISOString())
  const lists = {
    nodes: nodes.values().map(writeNode),
    edges: [wires.values().map(writeWire), setAside].values().flatMap((edges): Iterable<unknown> => edges),
  }
  let piece = JSON.stringify(header).slice(0, -1)
  for (const [name, items] of Object.entries(lists)) {
    let separator = ''
    piece += `,\n"${name}":[`
    for (const item of items) {
      piece += `${separator}\n${JSON.stringify(item)}`
      separator = ','
      if (piece.length < PIECE_CHARACTERS) continue
      yield piece
      piece = ''
    }
    piece += '\n]'
  }
  yield `${piece}}\n`
}

export function parseCanvas(bytes: Uint8Array, path: string): Imported {
  let file: unknown
  try {
    file = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  } catch (error) {
    throw fail('canvas.not-a-canvas', { reason: messageOf(error) })
  }
  return readCanvasFile(file, path)
}

export class CanvasFiles {
  readonly folder: string

  constructor(stateDir: string) {
    this.folder = join(stateDir, 'canvases')
  }

  pathOf(id: string): string {
    return join(this.folder, id + SUFFIX)
  }

  async ids(): Promise<string[]> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 })
    const names = await readdir(this.folder)
    return names.filter((name) => name.endsWith(SUFFIX)).map((name) => name.slice(0, -SUFFIX.length))
  }

  async read(id: string): Promise<Imported> {
    return parseCanvas(await readFile(this.pathOf(id)), this.pathOf(id))
  }

  write(id: string, contents: Contents): Promise<void> {
    return writeAtomically(this.pathOf(id), canvasText(contents))
  }

  /** Moves a deleted canvas's file to `deleted/`, from where it can be imported again. */
  async retire(id: string): Promise<void> {
    await mkdir(join(this.folder, 'deleted'), { recursive: true, mode: 0o700 })
    await rename(this.pathOf(id), join(this.folder, 'deleted', id + SUFFIX))
  }
}
