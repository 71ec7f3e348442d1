import * as Schema from 'effect/Schema'
import { rowConfig } from '../host/row.ts'

const optional = Schema.optionalKey
const Keywords = Schema.Array(Schema.NonEmptyString)

export const Form = Schema.Literals(['native', 'ptc'])

const Fields = Schema.Struct({
  auto: optional(Schema.Boolean),
  defaultMode: optional(Form),
  forceMode: optional(Schema.Literals(['auto', 'native', 'ptc'])),
  threshold: optional(Schema.Finite),
  guidance: optional(Schema.Boolean),
  applyToSubagents: optional(Schema.Boolean),
  extraPtc: optional(Keywords),
  extraNative: optional(Keywords),
})

export type Config = typeof Fields.Type

export const Config = rowConfig(Fields)
