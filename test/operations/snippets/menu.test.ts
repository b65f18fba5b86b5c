import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createUserContext } from '../../../src/operations/request-context.ts'
import { createFixture } from '../../support/fixture.ts'
import { createPageClient } from '../../support/page-client.ts'

test("with no snippets, only the start of a starter's name offers the starters", async () => {
  const fixture = createFixture()
  async function listOfferingQueries(language) {
    const callPage = createPageClient(fixture, createUserContext(language))
    const queries = ['Rev', 'commit', '审', '123', 'include']
    const menus: any[] = await Promise.all(queries.map((query) => callPage('listMenuItems', { query })))
    return queries.filter((_, index) => menus[index].isNew)
  }
  assert.deepEqual(await listOfferingQueries('en'), ['Rev', 'commit'])
  assert.deepEqual(await listOfferingQueries('zh'), ['Rev', 'commit', '审'])
  fixture.writePersonalFile('core.yaml', 'entries: [')
  assert.deepEqual(await listOfferingQueries('en'), [])
})

test("a skill's excerpt starts with its instructions", async () => {
  const fixture = createFixture()
  fixture.writePersonalFile('skills/ship/SKILL.md', '---\ndescription: Ships\n---\nTag the release.\n')
  const menu: any = await createPageClient(fixture)('listMenuItems', { query: 'ship' })
  assert.equal(menu.rows[0].body, 'Tag the release.')
})
