import fc from 'fast-check'
import { readFileSync } from 'node:fs'
import { loadCatalog } from '../../../data/esi/catalog.ts'
import { LOCAL_ENTRIES } from '../../../services/esi/jobs/index.ts'
import { assert, test } from '../../support/test.ts'

const catalogs = {
  cn: await loadCatalog('cn', LOCAL_ENTRIES),
  global: await loadCatalog('global', LOCAL_ENTRIES),
}
const found = (query, server = 'cn') => catalogs[server].search(query).map(({ id }) => id)

const fullId = (short) =>
  (/^(post|put|delete)_/.test(short) ? short : `get_${short}`)
    .replace(/_c(?=_|$)/, '_characters_character_id')
    .replace(/_k(?=_|$)/, '_corporations_corporation_id')

test('the questions that the vocabulary was written against find their operations', () => {
  const lines = readFileSync(new URL('fixtures/questions.txt', import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
  const missed = lines.flatMap((line) => {
    const [ids, ...queries] = line.split(' | ')
    const right = ids.split(' ').map(fullId)
    return queries.filter(
      (query) =>
        !found(query)
          .slice(0, 5)
          .some((id) => right.includes(id)),
    )
  })
  assert.deepEqual(missed, [])
})

test('every operation is found by its id, its summaries and its best-known names', () => {
  for (const [server, { entries }] of Object.entries(catalogs))
    for (const { id, summary, words } of entries) {
      assert.equal(found(id, server)[0], id)
      for (const query of [summary.en, summary.zh, words.en.split(',')[0], words.zh.split(',')[0]])
        assert.ok(found(query, server).slice(0, 5).includes(id), `${id}: ${query}`)
    }
})

test('local operations and misspellings are found', () => {
  const first = {
    'tell me when PLEX drops under 5 million': 'watch_price',
    伊甸币跌破五百万提醒我: 'watch_price',
    'what is my net worth': 'asset_value',
    incurtions: 'get_incursions',
  }
  for (const [query, id] of Object.entries(first)) assert.equal(found(query)[0], id, query)
  assert.ok(found('remind me when my skill queue is nearly empty').slice(0, 3).includes('watch_condition'))
})

test('any text can be searched for', () => {
  const texts = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('__proto__', 'constructor', '的'.repeat(1e5), 'a '.repeat(1e5)),
  )
  fc.assert(
    fc.property(texts, (text) => new Set(found(text)).size === found(text).length),
    { seed: 4 },
  )
})
