/** The operations that one agent has loaded as native tools. Each is a resource for as long as the agent lives. */
import * as Schema from 'effect/Schema'
import { assign, setup } from 'xstate'

type ToolsetEvent =
  | { type: 'load.requested'; ids: readonly string[]; cap: number }
  /** Without `ids`, everything is unloaded. */
  | { type: 'unload.requested'; ids?: readonly string[] }

export const ToolsetContext = Schema.Struct({ ids: Schema.Array(Schema.String) })

type ToolsetContext = typeof ToolsetContext.Type

const joined = (context: ToolsetContext, ids: readonly string[]) => [...new Set([...context.ids, ...ids])]

export const toolsetMachine = setup({
  types: { context: {} as ToolsetContext, events: {} as ToolsetEvent },
}).createMachine({
  id: 'toolset',
  context: { ids: [] },
  initial: 'empty',
  on: {
    'load.requested': {
      guard: ({ context, event }) => joined(context, event.ids).length <= event.cap,
      target: '.loaded',
      actions: assign({ ids: ({ context, event }) => joined(context, event.ids) }),
    },
  },
  states: {
    empty: {},
    loaded: {
      always: { guard: ({ context }) => context.ids.length === 0, target: 'empty' },
      on: {
        'unload.requested': {
          actions: assign({
            ids: ({ context, event }) => context.ids.filter((id) => event.ids?.includes(id) === false),
          }),
        },
      },
    },
  },
})
