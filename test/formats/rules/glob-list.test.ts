import assert from 'node:assert/strict'
import { test } from 'node:test'
import { splitGlobs } from '../../../src/formats/rules/glob-list.ts'

for (const [text, ...expected] of [
  ['*_test.go testdata/', '*_test.go', 'testdata/'],
  ['go.mod go.sum .env', 'go.mod', 'go.sum', '.env'],
  ['"src/" "docs/"', 'src/', 'docs/'],
  ['*.{ts, tsx} web/**', '*.{ts,tsx}', 'web/**'],
  ['*.go, *.mod and cmd/', '*.go', '*.mod', 'cmd/'],
  ['*.java 和\u3000*.xml', '*.java', '*.xml'],
  ['docs/user guide/**', 'docs/user guide/**'],
  ['Terms and Conditions.md', 'Terms and Conditions.md'],
  ['v1.2 notes/', 'v1.2 notes/'],
])
  test(`the globs of "${text}"`, () => assert.deepEqual(splitGlobs(text), expected))
