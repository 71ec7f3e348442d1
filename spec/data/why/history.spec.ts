import fc from 'fast-check'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { tryLock } from '../../../data/common/lock.ts'
import { DatabaseSync } from '../../../data/common/sqlite.ts'
import { History } from '../../../data/why/history.ts'
import { writeNode } from '../../../machines/canvas/file.ts'
import {
  claudeCall,
  claudeTurn,
  codexMeta,
  codexTurn,
  frame,
  jsonl,
  scratchHome,
  write,
} from '../../support/logs.ts'
import { assert, test, until } from '../../support/test.ts'

const person = (cwd = '/work/app') => ({ audience: { kind: 'person' }, cwd })
const model = (cwd, scope = 'project') => ({ audience: { kind: 'model', scope }, cwd })
const TOKEN = ['ghp', 'Zq81LmN0pQr5StUv9WxYz2AbCdEf34GhIj56'].join('_')

function setUp(t, options) {
  const home = scratchHome(t)
  const stateDir = join(home.path, 'orrery')
  const open = (more) => {
    const history = new History({ stateDir, roots: home.roots, ...options, ...more })
    t.defer(() => history.close())
    return history
  }
  const session = (sessionId, ...turns) =>
    home.claude(
      sessionId,
      turns.flatMap((turn) => claudeTurn({ sessionId, ...turn })),
    )
  return { home, stateDir, open, session, history: open(), file: join(stateDir, 'why/index.sqlite') }
}

const counts = ({ turns, sessions, changes, reads }) => [turns, sessions, changes, reads]

test('a file’s history has one touch a turn, sessions newest first, and says what it leaves out', async (t) => {
  const { history, session } = setUp(t)
  session(
    'old',
    { question: 'Why does retry give up so soon?', read: 'retry.ts' },
    {
      question: 'fix it',
      read: 'retry.ts',
      edit: 'retry.ts',
      to: 'LIMIT = 5',
      answer: 'I raised it in retry.ts.\n\nAnything else?',
    },
  )
  session(
    'new',
    { question: 'Try a limit of eight', edit: 'retry.ts' },
    { question: 'And now nine', edit: 'retry.ts', failed: true },
    { question: 'Ten will have to do', edit: 'retry.ts' },
  )
  const file = await history.file({ ...person(), canvas: '/dag' }, { path: 'retry.ts' })
  assert.deepEqual([counts(file), file.hiddenReads, file.older], [[4, 2, 3, 1], 1, 0])
  assert.deepEqual(
    file.history.map(({ session, turn }) => `${session}#${turn}`),
    ['new#0', 'new#2', 'old#1'],
  )
  const { earlier, change, reason, link } = file.history[2]
  assert.deepEqual(
    [earlier, change, reason, link],
    [
      'Why does retry give up so soon?',
      '+ LIMIT = 5',
      'I raised it in retry.ts.',
      '/dag/?agent=claude&session=old&turn=1',
    ],
  )
  assert.equal((await history.file(person(), { path: 'retry.ts', limit: 1 })).older, 2)
  assert.equal(
    (await history.file(person(), { path: 'retry.ts', includeRead: true })).history[2].range,
    'L5-14',
  )
})

test('a copied turn counts once, for the original, and for the copy when the original is gone', async (t) => {
  const { history, home } = setUp(t)
  const shared = claudeTurn({ question: 'Shared words', edit: 'a.ts', sessionId: 'original' })
  const original = home.claude('z-original', shared)
  fs.utimesSync(original, 1000, 1000)
  home.claude('a-resumed', [...shared, ...claudeTurn({ question: 'More', sessionId: 'resumed' })])
  const owners = async () =>
    [
      (await history.file(person(), { path: 'a.ts' })).history,
      (await history.find(person(), { phrase: 'shared' })).hits,
    ]
      .flat()
      .map(({ session }) => session)
  assert.deepEqual(await owners(), ['original', 'original'])
  fs.rmSync(original)
  assert.deepEqual(await owners(), ['resumed', 'resumed'])
})

test('a file is found however its name is typed', async (t) => {
  const { history, session, home } = setUp(t)
  const cwd = join(home.path, 'app')
  write(join(cwd, 'src/my file.ts'), '')
  write(join(cwd, 'index.ts'), '')
  fs.symlinkSync(cwd, join(home.path, 'link'))
  const edits = [
    'src/my file.ts',
    'a/index.ts',
    'a/util.ts',
    'b/util.ts',
    '@types/x.d.ts',
    'C:\\Code\\App\\Main.cs',
  ]
  session('s', ...edits.map((edit) => ({ question: 'Go', edit, cwd })))
  home.claude('web', [
    ...claudeCall('WebFetch', { url: 'https://Example.com/a#top' }),
    ...claudeCall('WebFetch', { url: 'https://arxiv.org/abs/2401.01234v3' }),
  ])
  const check = (path) => history.check(person(cwd), { path })
  for (const path of [
    'src/my file.ts',
    './src/../src/my file.ts',
    '@src/my file.ts',
    ' "src/my file.ts" ',
    '@"src/my file.ts"',
    'src\\my file.ts',
    'src/my file.ts:12:3',
    '../link/src/my file.ts',
    `file://${cwd}/src/my%20file.ts`,
    'my file.ts',
    '@types/x.d.ts',
    'c:/code/app/main.CS',
    'main.cs',
    'https://example.com/a',
    'arXiv:2401.01234',
    'https://arxiv.org/pdf/2401.01234.pdf',
  ])
    assert.equal((await check(path)).turns, 1, path)
  assert.deepEqual((await check('util.ts')).matches, {
    paths: [`${cwd}/a/util.ts`, `${cwd}/b/util.ts`],
    total: 2,
  })
  for (const path of ['index.ts', 'file.ts', './my file.ts', 'a\0b'])
    assert.equal((await check(path)).turns, 0, path)
  await assert.rejects(check(' '), { code: 'why.no-path' })
  await assert.rejects(check('x'.repeat(5000)), { code: 'why.too-long' })
})

test('search finds exactly the turns that a plain scan finds', async (t) => {
  const { history, session } = setUp(t)
  const unit = fc.constantFrom(...'aAbB "\\%_\'缓存éÉσΣςяЯ😀.*(\n')
  const texts = fc.sample(fc.string({ unit, minLength: 1, maxLength: 60, size: 'max' }), {
    seed: 4,
    numRuns: 200,
  })
  session('s', ...texts.map((text) => ({ question: 'q', answer: `|${text}|` })))
  const fold = (text) => text.toUpperCase()
  const phrases = fc.string({ unit, minLength: 1, maxLength: 4 }).filter((phrase) => phrase.trim())
  const property = fc.asyncProperty(phrases, async (phrase) => {
    const wanted = texts.flatMap((text, turn) => (fold(text).includes(fold(phrase.trim())) ? [turn] : []))
    const { total, hits } = await history.find(person(), { phrase, limit: 1000 })
    assert.deepEqual([total, hits.map(({ turn }) => turn)], [wanted.length, wanted.reverse()])
  })
  await fc.assert(property, { seed: 5, numRuns: 250 })
})

test('search covers questions, answers and materials, canvases included, and not tool output', async (t) => {
  const { history, home, stateDir } = setUp(t)
  home.claude('s', [
    ...claudeTurn({ question: 'heron?', answer: 'egret\0stork' }),
    ...claudeCall('Bash', { command: 'ls' }, { output: 'crane' }),
  ])
  const nodes = [
    { id: 'n 1', data: { stepKind: 'note', question: 'A heron stood' } },
    { id: 'n2', data: { question: 'heron?', importSource: {} } },
  ]
  write(join(stateDir, 'canvases/c1.thoughtdag.json'), JSON.stringify({ name: 'Birds', nodes, edges: [] }))
  const find = (phrase, part) => history.find({ ...person(), canvas: '' }, { phrase, in: part })
  const totals = await Promise.all(
    [['heron'], ['heron', 'q'], ['heron', 'a'], ['stork', 'a'], ['crane']].map((query) => find(...query)),
  )
  assert.deepEqual(
    totals.map(({ total }) => total),
    [2, 1, 0, 1, 0],
  )
  assert.equal((await find('heron', 'm')).hits[0].link, '/?canvas=c1&node=n%201')
  assert.deepEqual(
    (await history.sessions()).sessions.map(({ id, turns }) => [id, turns]),
    [['claude-session', 1]],
  )
})

test('a turn that a canvas shows from a log counts once, until the person rewrites it', async (t) => {
  const { history, home, stateDir } = setUp(t)
  home.claude('s', claudeTurn({ question: 'heron?' }))
  const turn = { agent: 'claude', session: 'claude-session', id: 'one' }
  const logged = { id: 'log', question: 'heron?', answer: '', turn }
  const nodes = Object.entries({
    mirrored: [{ ...logged, turn: { ...turn, mirrored: true } }],
    asked: [logged],
    rewritten: [logged, { ...logged, id: 'mine', answer: 'egret', edited: true }],
  }).map(([id, versions]) => writeNode({ id, kind: 'turn', x: 0, y: 0, versions }))
  write(join(stateDir, 'canvases/c1.thoughtdag.json'), JSON.stringify({ name: 'Birds', nodes, edges: [] }))
  const { hits } = await history.find({ ...person(), canvas: '' }, { phrase: 'heron' })
  assert.deepEqual(hits.map(({ link }) => link).sort(), [
    '/?agent=claude&session=claude-session&turn=0',
    '/?canvas=c1&node=rewritten',
  ])
})

test('the model sees its own project and no other, through any tool', async (t) => {
  const { history, session, home } = setUp(t)
  const at = (folder) => join(home.path, folder)
  for (const repository of ['app', 'app/vendor']) fs.mkdirSync(at(`${repository}/.git`), { recursive: true })
  const folders = ['app', 'app/src', 'app/vendor', 'app-2', 'notes', 'notes/private']
  for (const [index, folder] of folders.entries())
    session(`s${index}`, { question: 'Marker', edit: at('app/shared.ts'), cwd: at(folder) })
  session('s9', { question: 'Other', edit: at('app/deep/hidden.ts'), cwd: at('notes') })
  const seen = async (asker) =>
    (await history.find(asker, { phrase: 'marker' })).hits.map(({ session }) => session).sort()
  assert.deepEqual(await seen(model(at('app/src'))), ['s0', 's1'])
  assert.deepEqual(await seen(model(at('notes'))), ['s4'])
  assert.deepEqual(await seen(model(home.path)), [])
  assert.equal((await seen(model(home.path, 'all'))).length, 6)
  assert.equal((await history.check(model(at('app')), { path: 'shared.ts' })).turns, 2)
  assert.deepEqual((await history.check(model(at('app')), { path: 'hidden.ts' })).path, at('app/hidden.ts'))
  await assert.rejects(history.recall(model(at('app')), { session: 's2', turn: 0 }), {
    code: 'log.no-session',
  })
  await assert.rejects(history.recall(model(at('app')), { session: 's', turn: 0 }), {
    params: { id: 's', count: 2, examples: 's1, s0' },
  })
  await assert.rejects(history.recall(person(), { session: 's2', turn: 1 }), { code: 'why.no-turn' })
})

test('no part of a secret reaches the model, wherever the text around it is cut', async (t) => {
  const { history, session } = setUp(t)
  const padded = (length) => `${'word '.repeat(400).slice(0, length)} ${TOKEN} needle`
  const lengths = [0, 55, 65, 145, 185, 290, 1185]
  for (const length of lengths)
    session(`s${length}`, {
      question: padded(length),
      answer: padded(length),
      edit: 'a.ts',
      to: padded(length),
    })
  session('env', { question: 'Set it up', edit: '.env', to: 'DATABASE=hunter' })
  const everything = async (asker) =>
    JSON.stringify(
      await Promise.all([
        history.file(asker, { path: 'a.ts' }),
        history.file(asker, { path: '.env' }),
        history.find(asker, { phrase: 'needle' }),
        ...[...lengths.map((length) => `s${length}`), 'env'].map((session) =>
          history.recall(asker, { session, turn: 0 }),
        ),
      ]),
    )
  assert.doesNotMatch(await everything(model('/work/app')), /Zq81|Ij56|hunter/)
  assert.match(await everything(person()), new RegExp(`${TOKEN}[^]*hunter`))
  const guess = { phrase: TOKEN.slice(0, 10) }
  assert.deepEqual(
    [(await history.find(model('/work/app'), guess)).total, (await history.find(person(), guess)).total],
    [0, 7],
  )
})

test('whatever happens to the logs, a watching index answers as one built afresh', async (t) => {
  const { home, open, history: sharing } = setUp(t)
  const watching = open({ watch: true })
  const folderOf = (n) => join(home.path, `.claude/projects/p${n % 2}`)
  const pathOf = (n) => join(folderOf(n), `s${n}`, 'log.jsonl')
  // The answer is long enough for the index to keep a cursor.
  const turn = (n, big) =>
    jsonl(
      claudeTurn({
        question: 'Marker',
        edit: 'a.ts',
        sessionId: `s${n}`,
        answer: big ? 'x'.repeat(300_000) : 'y',
      }),
    )
  const actions = {
    append: (n, big) => (fs.existsSync(pathOf(n)) ? fs.appendFileSync : write)(pathOf(n), turn(n, big)),
    rewrite: (n, big) => write(pathOf(n), turn(n, big) + turn(n)),
    replace: (n) =>
      fs.existsSync(pathOf(n)) && fs.renameSync(write(join(home.path, 'draft'), turn(n)), pathOf(n)),
    remove: (n) => fs.rmSync(pathOf(n), { force: true }),
    removeFolder: (n) => fs.rmSync(folderOf(n), { recursive: true, force: true }),
    moveAway: () =>
      fs.existsSync(join(home.path, '.claude')) &&
      fs.renameSync(join(home.path, '.claude'), join(t.folder(), 'gone')),
    askElsewhere: () => sharing.census(),
  }
  const names = [...Object.keys(actions), ...Array(6).fill('append')]
  const step = fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(3), fc.boolean()), {
    minLength: 1,
    maxLength: 3,
  })
  for (const changes of fc.sample(step, { seed: 6, numRuns: 120 })) {
    for (const [name, n, big] of changes) await actions[name](n, big)
    const truth = [0, 1, 2, 3]
      .map(pathOf)
      .filter(fs.existsSync)
      .flatMap((path) => fs.readFileSync(path, 'utf8').match(/Marker/g)).length
    const answers = [
      (await watching.check(person(), { path: 'a.ts' })).changes,
      (await watching.find(person(), { phrase: 'marker' })).total,
    ]
    assert.deepEqual(answers, [truth, truth], JSON.stringify(changes))
  }
})

test('a log that Codex compresses is still one session', async (t) => {
  const { history, home } = setUp(t)
  const text = jsonl([codexMeta('c'), ...codexTurn('Marker')])
  const plain = write(join(home.path, '.codex/sessions/a.jsonl'), text)
  for (const change of [() => {}, () => write(`${plain}.zst`, frame(text)), () => fs.rmSync(plain)]) {
    change()
    assert.equal((await history.census()).sessions, 1)
  }
})

test('an answer given while logs are being read says that it is partial', async (t) => {
  const { open, session, stateDir } = setUp(t)
  session('s', { question: 'Go', edit: 'a.ts' })
  const release = tryLock(join(stateDir, 'why/index.lock'))
  const history = open({ patienceMs: 20 })
  const early = await history.check(person(), { path: 'a.ts' })
  assert.deepEqual([early.partial, early.progress, early.turns], [true, { done: 0, total: 1 }, 0])
  await assert.rejects(history.recall(person(), { session: 's', turn: 0 }), { code: 'why.indexing' })
  release()
  await until(async () => !(await history.census()).partial)
  assert.equal((await history.check(person(), { path: 'a.ts' })).turns, 1)
})

test('the index is private, is rebuilt when damaged or old, and is left alone when newer', async (t) => {
  const { history, open, session, file } = setUp(t)
  session('s', { question: 'Go', edit: 'a.ts' })
  await history.census()
  for (const path of [file, `${file}-wal`, join(file, '..')]) assert.equal(fs.statSync(path).mode & 0o077, 0)
  history.close()
  const setFormat = (format) => {
    const db = new DatabaseSync(file)
    db.exec(`PRAGMA user_version = ${format}`)
    db.close()
  }
  for (const harm of [
    () => write(file, 'rubbish '.repeat(999)),
    () => write(file, fs.readFileSync(file).fill(7, 20_000)),
    () => setFormat(-1),
  ]) {
    harm()
    const reopened = open()
    assert.equal((await reopened.check(person(), { path: 'a.ts' })).turns, 1)
    reopened.close()
  }
  setFormat(99)
  const before = fs.readFileSync(file)
  assert.throws(open, { code: 'format.newer' })
  assert.deepEqual(fs.readFileSync(file), before)
})
