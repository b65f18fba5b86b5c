// Runs every test file, or those whose path contains an argument. Bundles and installs hosts only if needed.
import { spawnSync } from 'node:child_process'
import { globSync } from 'node:fs'
import { installAgents } from '../test/support/agents/driver.ts'
import { REPOSITORY_ROOT } from '../test/support/fixture.ts'
import { prepareHost } from '../test/support/host.ts'

const filters = process.argv.slice(2)
const files = globSync('test/**/*.test.ts', { cwd: REPOSITORY_ROOT, exclude: ['test/host/**', 'test/agents/**'] })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)))
  .toSorted()
if (files.length === 0) throw new Error(`No test file matches ${filters.join(' or ')}`)

const needsBundle = files.some((file) => !file.startsWith('test/core/'))
const needsHost = files.some((file) => /^test\/(?:adapters\/dsh|client)\//.test(file))
if (needsBundle) await import('./bundle.ts')
if (files.some((file) => file.startsWith('test/adapters/agents/'))) installAgents()
const host = needsHost ? prepareHost() : undefined
if (host) console.log(`Testing on dsh ${host.version}`)

const { status } = spawnSync(process.execPath, ['--test', '--test-reporter=spec', '--test-concurrency=2', ...files], {
  cwd: REPOSITORY_ROOT,
  stdio: 'inherit',
  env: { ...process.env, STENO_TEST_HOST: JSON.stringify(host) },
})
process.exitCode = status ?? 1
