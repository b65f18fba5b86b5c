import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { devNull } from 'node:os'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { writeFixtureFile } from './fixture.ts'

const GIT_ENVIRONMENT = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' }

/** Creates a repository at `<parentDirectory>/<name>.git`, with `files` as its first commit. */
export function createPackRepository(
  parentDirectory: string,
  name: string,
  files: Record<string, string> = {},
  initArgs: string[] = [],
) {
  const path = join(parentDirectory, `${name}.git`)
  mkdirSync(path, { recursive: true })
  const runGit = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: path,
      env: GIT_ENVIRONMENT,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim()
  /** Commits `changes`, in which `null` deletes a file, and returns the commit hash. */
  function commitChanges(changes: Record<string, string | null>) {
    for (const [file, text] of Object.entries(changes)) {
      if (text === null) rmSync(join(path, file))
      else writeFixtureFile(join(path, file), text)
    }
    runGit('add', '--all')
    runGit('commit', '--allow-empty', '-m', 'Change')
    return runGit('rev-parse', 'HEAD')
  }
  runGit('init', '-b', 'trunk', ...initArgs)
  return { path, git: runGit, commit: commitChanges, initialCommit: commitChanges(files) }
}

type GitServerFault = 'stall' | 'die' | 'login'

/** Serves the repositories in `rootDirectory` over HTTP on loopback, until the test `t` ends. */
export async function startGitServer(t: { after(fn: () => unknown): void }, rootDirectory: string) {
  const state = {
    url: '',
    requests: [] as string[],
    /** Injected faults by repository name. `stall` and `die` occur mid-download. `login` requires `me:s3cret`. */
    faults: {} as Record<string, GitServerFault | undefined>,
    /** Protocol v0 cannot fetch a commit by its hash. */
    usesProtocolV0: false,
    stalledCount: 0,
    closedCount: 0,
  }
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url!, state.url)
    state.requests.push(pathname)
    const fault = state.faults[/^\/(.*?)(?:\.git)?\/(?:info|git-)/.exec(pathname)?.[1] ?? '']
    if (fault === 'login' && request.headers.authorization !== `Basic ${btoa('me:s3cret')}`)
      return void response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end()
    const backend = spawn('git', ['http-backend'], {
      stdio: ['pipe', 'pipe', 'ignore'],
      env: {
        ...GIT_ENVIRONMENT,
        GIT_PROJECT_ROOT: rootDirectory,
        GIT_HTTP_EXPORT_ALL: '1',
        PATH_INFO: pathname,
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers['content-type'],
        HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
        GIT_PROTOCOL: state.usesProtocolV0 ? undefined : String(request.headers['git-protocol'] ?? ''),
      },
    })
    request.pipe(backend.stdin.on('error', () => {}))
    const output = await buffer(backend.stdout)
    const headerEndOffset = output.indexOf('\r\n\r\n')
    const headerLines = output.toString('latin1', 0, headerEndOffset).split('\r\n')
    const { Status = '200', ...headers } = Object.fromEntries(headerLines.map((line) => line.split(': ')))
    const body = output.subarray(headerEndOffset + 4)
    response.writeHead(Number.parseInt(Status), headers)
    if (!body.includes('PACK') || (fault !== 'stall' && fault !== 'die')) return void response.end(body)
    response.on('close', () => state.closedCount++)
    response.write(body.subarray(0, body.indexOf('PACK') + 20), () =>
      fault === 'die' ? response.destroy() : state.stalledCount++,
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  state.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  t.after(() => server.close().closeAllConnections())
  return state
}
