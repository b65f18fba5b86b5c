import assert from 'node:assert/strict'
import { globSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { RPC_OPERATIONS } from '../../src/adapters/rpc/index.ts'
import { OPERATIONS } from '../../src/operations/registry.ts'

const OPERATIONS_DIRECTORY = join(import.meta.dirname, '../../src/operations')

const isOperation = (value: any): boolean => typeof value?.run === 'function' && typeof value.input === 'function'

test('every exported operation is registered exactly once, under its export name', async () => {
  const modules = await Promise.all(
    globSync('**/*.ts', { cwd: OPERATIONS_DIRECTORY }).map(
      (file) => import(pathToFileURL(join(OPERATIONS_DIRECTORY, file)).href),
    ),
  )
  const exported = modules.flatMap((module) => Object.entries(module)).filter(([, value]) => isOperation(value))
  assert.deepEqual(exported.map(([name]) => name).toSorted(), Object.keys(OPERATIONS).toSorted())
  for (const [name, operation] of exported) assert.equal(OPERATIONS[name], operation, name)
  assert.equal(new Set(Object.values(OPERATIONS)).size, exported.length)
})

test('the page cannot call an operation that takes a path, except addSource', () => {
  const pathOperations = [
    'checkWorkspace',
    'importPaths',
    'initializeLibrary',
    'removeSnippet',
    'removeTerm',
    'saveSnippet',
    'saveTerm',
    'syncPacks',
    'untrustProject',
    'unuseSource',
    'useSource',
  ] satisfies (keyof typeof OPERATIONS)[]
  const exposedNames = pathOperations.filter((name) => name in RPC_OPERATIONS)
  assert.deepEqual(exposedNames, [])
})
