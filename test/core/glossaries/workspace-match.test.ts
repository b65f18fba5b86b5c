import assert from 'node:assert/strict'
import { test } from 'node:test'
import { matchesWorkspaceDirectory } from '../../../src/core/glossaries/workspace-match.ts'

test('a workspace value matches whole path segments case-insensitively', () => {
  const values = ['shop/billing', 'Shop\\Billing\\', '/src', 'billing/**', 'api', 'shop/bill', 'src/billing']
  assert.deepEqual(
    values.map((value) => matchesWorkspaceDirectory(value, '/src/shop/billing/rapid')),
    [true, true, true, true, false, false, false],
  )
})
