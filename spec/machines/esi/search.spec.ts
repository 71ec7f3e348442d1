import fc from 'fast-check'
import { speller } from '../../../machines/esi/terms.ts'
import { catalogs, outcomesOf } from '../../support/esi-questions.ts'
import { assert, test } from '../../support/test.ts'

const found = (query, server = 'cn') => catalogs[server].search(query).map(({ id }) => id)

test('the questions that the vocabulary was written against find their operations', () => {
  assert.deepEqual(
    ['questions', 'tuning'].flatMap(outcomesOf).filter(({ hit }) => !hit),
    [],
  )
})

test('a slip of one letter is mended, and another word is left alone', () => {
  const respelled = speller('wallet, queue, contract, moons')
  assert.equal(respelled('walet quueue contarct'), 'wallet,queue,contract')
  assert.equal(respelled('wallets goons mallet'), '')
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
