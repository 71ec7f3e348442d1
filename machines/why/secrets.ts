/** Masks strings shaped like secrets. Every pattern runs in time proportional to the text. */

export const MASK = '[secret]'

const SECRET_NAME =
  'pass(?:word|wd|phrase)|pwd|secret|token|credentials?|(?:api|access|secret|private|account|auth|signing|encryption|license|master)[_ -]?key|(?<=_)(?:key|pass)|密码|口令|密钥|令牌'

/** Each matches only the secret, or captures what stands before it as its first group. */
const SHAPES = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{1,50}-----|$)/g,
  // Keys that name their issuer.
  /()\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|npm_|pypi-|hf_|gsk_|xai-|whsec_|dop_v1_|shpat_|eat_|GOCSPX-|ya29\.|SG\.)(?=[\w.-]{0,80}[\dA-Z]|[a-z]{20})[\w.-]{15,}[\w-]/g,
  /()\b(?:(?:AKIA|ASIA|LTAI)[A-Za-z\d]{12,}|AIza[\w-]{20,})/g,
  /()(?<![\w-])eyJ[\w-]{8,}(?:\.[\w-]*){0,2}/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
  /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,200}(?=@)/g,
  /(\b(?:Bearer|Basic) )(?=[\w.~+/-]{0,80}[\d=]|[\w.~+/-]{24})[\w.~+/=-]{8,}/gi,
  /(\b(?:Set-)?Cookie: ?)[^\s=]{1,100}=[^\r\n"']+/gi,
  /((?:\s-u|--user) ['"]?[^\s:]{1,100}:)[^\s'"]+/g,
  /(\bAuthorization\\?["']?: ?\\?["']?(?:[a-z-]{1,20} )?)(?=[\w.~+/-]{0,80}\d)[\w.~+/=-]{8,}/gi,
  /([?&](?:key|sig|(?:x-amz-)?signature)=)[\w%+/=-]{12,}/gi,
  /(\b(?:PASSWORD|IDENTIFIED BY) ')[^'\r\n]{1,200}(?=')/gi,
  /(\b(?:sshpass -p ?|(?:mysql\w{0,5}|mariadb) [^\r\n|;&]{0,200}?(?<= )-p)['"]?)[^\s'"]+/g,
  new RegExp(`(<\\w{0,30}(?:${SECRET_NAME})>)[^<\\s]{4,200}(?=</)`, 'gi'),
]

/** A value given to a name that says it is secret: `API_KEY=…`, `"password": "…"`, `--token …`, `the password is …`. */
const NAMED = new RegExp(
  `((?:${SECRET_NAME})(?:_(?:base|value|prod|production|staging|dev|test|live|old|new|\\d))?(?:\\\\?["']\\]?|\`|\\*\\*|: (?:string|str)(?= =))?(?:[ \\t]{0,20}(?::=|=>|[:=：])(?:\\*\\*)?[ \\t]{0,20}| is:? |[是为][:：]? ?)|--[a-z-]{0,20}(?:${SECRET_NAME}) )` +
    `(\\\\?"[^"\\r\\n]{1,4000}"?|'[^'\\r\\n]{1,4000}'?|\`[^\`\\r\\n]{1,4000}\`?|[^\\s"'\`,;&，。]+)`,
  'gi',
)

/** With only a space or a table's bar after its name, a value must look like one: long, with letters and digits. */
const SPACED = new RegExp(
  `((?:${SECRET_NAME}|\\bkey is)(?: {1,20}\\|)? {1,20})(?=[!-~]{0,80}\\d)(?=[!-~]{0,80}[a-z])[\\w@#%^+/!-]{8,}(?![\\w@#%^+/!(-]|\\.\\w)`,
  'gi',
)

/** The word at which a title or a long text was cut. It may be the start of a secret, too short to have a shape. */
const CUT_WORD = /(?<![!-~])(?=([!-~]+))\1(?=…(?:$| \[\d+ more))/g

/** Code that fetches, names or types a secret, rather than stating one. */
const NOT_A_VALUE =
  /^(?:[<{([=>]|\$[{(]|\$\w+$|(?:process\.env|os\.environ|import\.meta)\b|[a-z_$][\w$.]{0,80}[(<[]|(?:this|self|config|options|req|env)\.|(?:string|str|number|int|bool|boolean|null|none|nil|undefined|true|false|await|new)\b)/i

function maskNamed(whole: string, name: string, value: string): string {
  const quote = /^\\?["'`]/.exec(value)?.[0]
  if (quote) return value.length - quote.length * 2 < 3 ? whole : name + quote + MASK + quote
  // In prose a plain word follows the name far more often than a secret does.
  const inProse = !/[:=：]/.test(name) && !name.startsWith('--')
  const plain = inProse && !/^[!-~]*[\d_@#$%^*+][!-~]*$/.test(value.slice(0, 200))
  return plain || value.length < 4 || NOT_A_VALUE.test(value) ? whole : name + MASK
}

/** A long run of both cases and digits that changes between them too often to be words. */
function maskRandom(run: string): string {
  const changes = run.slice(0, 200).match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])/g)?.length ?? 0
  const mixed = /[a-z]/.test(run) && /[A-Z]/.test(run) && /\d/.test(run)
  return mixed && changes >= Math.min(run.length, 200) / 4.5 && !/\/[a-z]{4,}\//.test(run) ? MASK : run
}

export function maskSecrets(text: string): string {
  return SHAPES.reduce((masked, shape) => masked.replace(shape, `$1${MASK}`), text)
    .replace(CUT_WORD, '')
    .replace(NAMED, maskNamed)
    .replace(SPACED, `$1${MASK}`)
    .replace(/(?<![A-Za-z\d+/])[A-Za-z\d+/]{32,}={0,2}/g, maskRandom)
}

/** The lines around a place, which mask as they would within the whole text: only a private key spans lines. */
export function linesAround(text: string, start: number, end: number): string {
  if (text.includes('PRIVATE KEY')) return text
  const last = text.indexOf('\n', end)
  return text.slice(Math.max(0, text.lastIndexOf('\n', start)), last < 0 ? undefined : last)
}

/** Files whose every line may be a secret, whatever its shape. */
export const holdsSecrets = (path: string): boolean =>
  /(^|[\\/])(\.env(\.(?!example|sample|template)[\w.-]+)?|\.(npmrc|netrc|pgpass|pypirc|git-credentials)|\.?(credentials|secrets?)(\.(json|ya?ml|toml))?|id_(rsa|dsa|ecdsa|ed25519))$|\.(pem|key|p12|pfx|env)$/i.test(
    path,
  )
