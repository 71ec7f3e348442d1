import fc from 'fast-check'
import { runQuery } from '../../../data/sde/query.ts'
import { shapeRows } from '../../../machines/sde/shaping/shaper.ts'
import { localize, spellings } from '../../../machines/sde/translated.ts'
import { catalogOf, entriesFrom } from '../../support/sde-version.ts'
import { jsonl } from '../../support/sde.ts'
import { assert, test } from '../../support/test.ts'

const small = fc.integer({ min: -2, max: 5 })
const word = fc.constantFrom('Alpha', 'alpha  beta', 'Beta', '甲', 'É')

const rows = fc
  .sample(
    fc.record(
      {
        groupID: small,
        published: fc.boolean(),
        moonIDs: fc.array(small, { maxLength: 3 }),
        to: fc.record({ gateID: small, size: small }),
        name: fc.record({ en: word, zh: word }, { requiredKeys: ['en'] }),
      },
      { requiredKeys: [] },
    ),
    { seed: 1, numRuns: 601 },
  )
  .map((row, index) => JSON.parse(JSON.stringify({ _key: (index * 37) % 601, ...row })))

const condition = (value, operators) =>
  fc.oneof(
    value,
    fc.array(value, { maxLength: 3 }),
    fc.constant(null),
    fc.dictionary(fc.constantFrom(...operators), value, { minKeys: 1, maxKeys: 2 }),
  )
const numeric = condition(small, ['eq', 'ne', 'gt', 'gte', 'lt', 'lte'])
const textual = condition(word, ['eq', 'ne', 'contains'])

const shapes = fc.record({
  filter: fc
    .uniqueArray(
      fc.oneof(
        fc.tuple(fc.constantFrom('groupID', 'moonIDs', 'to.gateID', 'to.size'), numeric),
        fc.tuple(fc.constantFrom('name', 'name.zh'), textual),
        fc.tuple(fc.constant('published'), fc.boolean()),
      ),
      { maxLength: 2, selector: ([path]) => path },
    )
    .map(Object.fromEntries),
  offset: fc.nat(30),
  more: fc.constantFrom(
    {},
    {},
    { sort: '-groupID' },
    { sort: 'name,to.size' },
    { group_by: 'published' },
    { totals: ['sum:groupID'] },
  ),
  limit: fc.nat(30),
})

test('whichever indexes a query uses, it gives what a plain pass over the rows gives', async (t) => {
  const table = (await catalogOf(t, entriesFrom({ 'types.jsonl': jsonl(rows) }))).version.table('types')
  const options = { spellings, present: (value) => localize(value, 'zh') }
  fc.assert(
    fc.property(shapes, ({ more, ...shape }) =>
      assert.deepEqual(
        runQuery(table, { ...shape, ...more, language: 'zh' }),
        shapeRows(rows, { ...shape, ...more }, options),
      ),
    ),
    { seed: 2, numRuns: 800 },
  )
  for (const row of rows) assert.deepEqual(table.read(table.find(row._key)), row)
})

test('a query that would read much is not run on the calling thread', async (t) => {
  const many = Array.from({ length: 20_000 }, (_, _key) => ({ _key, groupID: _key % 100, note: 'x' }))
  const table = (await catalogOf(t, entriesFrom({ 'types.jsonl': jsonl(many) }))).version.table('types')
  const quickly = (query) => runQuery(table, { language: 'en', ...query }, true)?.total
  assert.equal(quickly({ filter: { groupID: 7, note: 'x' } }), 200)
  assert.equal(quickly({ filter: { note: 'x' } }), undefined)
})
