#!/usr/bin/env node
/** The `orrery` command. It reads the same home as the plugin and needs no running host. */
import { parseArgs, stripVTControlCharacters } from 'node:util'
import { defaultStateDir, expandPath } from '../../data/common/paths.ts'
import { defineFailures, faultOf, messageOf, word } from '../../machines/common/failure.ts'
import { languageOfLocale } from '../../machines/common/language.ts'
import type { Outcome, Verb } from './verb.ts'

const VERBS = ['classify', 'sde', 'index', 'why', 'find', 'read', 'inspect', 'verify']

const COMMON_HELP = `Options for every command:
  --json             print JSON
  --state-dir <dir>  Orrery's state, if not in $DSH_HOME/orrery
  --help             explain the command`

const COMMON_OPTIONS = {
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  'state-dir': { type: 'string' },
} as const

const fail = defineFailures({
  'cli.unknown': {
    en: 'There is no command "{name}". Try: {verbs}.',
    zh: '没有“{name}”这个命令。可用命令：{verbs}。',
  },
  'cli.usage': { en: '{message} See: orrery {name} --help', zh: '{message} 请参阅：orrery {name} --help' },
})

const argv = process.argv.slice(2)
const language = languageOfLocale(process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG)
const common = parseArgs({ args: argv, options: COMMON_OPTIONS, strict: false, tokens: true })

/** Each verb loads only its own code. */
const load = async (name: string) => ((await import(`./verbs/${name}.ts`)) as { verb: Verb }).verb

const helpOutcome = (text: string): Outcome => ({ value: { help: text }, text: `${text}\n\n${COMMON_HELP}` })

function progress(line: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`)
}

function parse(name: string, verb: Verb, args: string[]) {
  try {
    return parseArgs({ args, options: { ...verb.options, ...COMMON_OPTIONS }, allowPositionals: true })
  } catch (error) {
    throw fail('cli.usage', { name, message: messageOf(error) })
  }
}

async function run(): Promise<Outcome> {
  const token = common.tokens.find(({ kind }) => kind === 'positional')
  if (!token) {
    const verbs = await Promise.all(VERBS.map(load))
    return helpOutcome(verbs.map(({ help }) => help.split('\n')[0]).join('\n'))
  }
  const name = argv[token.index]!
  if (!VERBS.includes(name)) throw fail('cli.unknown', { name, verbs: VERBS.join(', ') })
  const verb = await load(name)
  if (common.values.help) return helpOutcome(verb.help)

  const { values: flags, positionals: args } = parse(name, verb, argv.toSpliced(token.index, 1))
  const stateDir = expandPath(flags['state-dir'] ?? defaultStateDir())
  let interrupted: AbortController | undefined
  return verb.run({
    args,
    flags,
    stateDir,
    language,
    progress,
    // Ctrl+C keeps its usual meaning for a verb that never asks for the signal.
    get signal() {
      if (!interrupted) process.once('SIGINT', () => interrupted!.abort())
      return (interrupted ??= new AbortController()).signal
    },
  })
}

// A reader such as `head` may leave early.
process.stdout.on('error', () => process.exit())

try {
  const { value, text, failed } = await run().finally(() => progress(''))
  // Text from logs and data files must not drive the terminal.
  console.log(common.values.json ? JSON.stringify(value, null, 2) : stripVTControlCharacters(text))
  if (failed) process.exitCode = 1
} catch (error) {
  const fault = faultOf(error)
  if (common.values.json) console.log(JSON.stringify({ error: word(fault, language), ...fault }, null, 2))
  else console.error(`orrery: ${word(fault, language)} [${fault.code}]`)
  process.exitCode = 1
}
