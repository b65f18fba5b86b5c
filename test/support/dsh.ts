import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'
import { createFixture, writeFixtureFile } from './fixture.ts'
import { createDshEnvironment, prepareHost } from './host.ts'
import { type ScriptStep, startMockModel } from './model.ts'

export const testHost = prepareHost()
/** dsh 0.1 has a textarea, chat completions and log format 0. Use this only where the hosts really differ. */
export const isDsh01 = testHost.version.startsWith('0.1.')

/** Options of a test that starts dsh. */
export const needsDsh = { timeout: 120_000 }

/** The patch rows that upload logs or analytics. In dsh 0.1, environment variables disable all uploads. */
const UPLOAD_ROWS = ['session-log-deepseek', 'plugin-package-inventory-deepseek', 'session-telemetry-otel']
const WEB_UPLOAD_ROWS = ['desktop-product-telemetry', 'product-analytics']

/** Without a mode, dsh uses its default: native tools up to 0.4.0, and Code Mode from 0.4.1. */
type ToolMode = 'native' | 'code'

function getPatchRows(profile: string, toolMode: ToolMode | undefined): object[] {
  if (isDsh01) return []
  const uploadRowIds = [...UPLOAD_ROWS, ...(profile === 'web' ? WEB_UPLOAD_ROWS : [])]
  const registryRows = [
    { id: 'tool-registry-native', disabled: toolMode !== 'native' },
    { id: 'tool-registry-ptc', disabled: toolMode !== 'code' },
  ]
  return [...uploadRowIds.map((id) => ({ id, disabled: true })), ...(toolMode ? registryRows : [])]
}

/** Creates a home with Steno installed, a project, and a mock model, which is the only endpoint configured for dsh. */
export async function createDshFixture(
  options: {
    installed?: boolean
    parent?: string
    answer?: ScriptStep
    enforcesFileModes?: boolean
    toolMode?: ToolMode
  } = {},
) {
  const fixture = createFixture(options.parent)
  if (options.installed !== false) {
    cpSync(testHost.profiles, join(fixture.home, 'profiles'), { recursive: true, verbatimSymlinks: true })
  }
  const model = await startMockModel(options.answer)
  const children = new Set<ReturnType<typeof spawn>>()

  function spawnDsh(profile: string, args: string[], env: Record<string, string> = {}, driverRows: object[] = []) {
    const rows = [...getPatchRows(profile, options.toolMode), ...driverRows]
    const patchFile = writeFixtureFile(
      join(fixture.base, `${profile}-${driverRows.length}.patch.yml`),
      JSON.stringify(rows),
    )
    // Root ignores file modes unless it drops these capabilities.
    const capabilityDropPrefix =
      options.enforcesFileModes && process.getuid?.() === 0
        ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search']
        : []
    const [program, ...programArgs] = [
      ...capabilityDropPrefix,
      ...testHost.command,
      '--profile',
      profile,
      '--patch',
      patchFile,
      ...args,
    ]
    const child = spawn(program, programArgs, {
      cwd: fixture.project,
      stdio: driverRows.length > 0 ? ['ignore', 'pipe', 'pipe', 'ipc'] : ['ignore', 'pipe', 'pipe'],
      env: {
        ...createDshEnvironment(fixture.base, fixture.home),
        ...(isDsh01 && options.toolMode && { DSH_TOOLS_MODE: options.toolMode }),
        DSH_PRODUCT_ANALYTICS_OTLP_URL: `${model.url}/analytics`,
        DSH_TELEMETRY_OTLP_URL: `${model.url}/otlp`,
        DEEPSEEK_API_KEY: 'mock',
        DEEPSEEK_BASE_URL: model.url,
        DEEPSEEK_SEARCH_BASE_URL: `${model.url}/search`,
        ...env,
      },
    })
    children.add(child)
    child.on('exit', () => children.delete(child))
    return child
  }

  async function stopProcess(child: ReturnType<typeof spawn>, signal?: NodeJS.Signals) {
    if (!children.has(child)) return
    child.kill(signal)
    await once(child, 'exit')
  }

  return {
    ...fixture,
    model,
    /** Sets the `config` of Steno's patch row, as a user's patch file does. */
    writePluginConfig: (config: unknown) =>
      writeFixtureFile(join(fixture.home, 'cordis.patch.yml'), JSON.stringify([{ id: 'steno', config }])),

    /** Runs headless dsh on `prompt` until it exits. */
    async runHeadless(prompt: string, env?: Record<string, string>) {
      const child = spawnDsh('headless', [prompt], env)
      const [stdout, stderr, [status]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, 'exit'),
      ])
      return { status, stdout, stderr }
    },

    /** Starts a long-running headless dsh that accepts the calls defined in `driver.js`. */
    async startDriver(env?: Record<string, string>, extraRows: object[] = []) {
      const driverUrl = pathToFileURL(join(import.meta.dirname, 'driver.js')).href
      const rows = [
        { id: 'headless-runner', disabled: true },
        { insert: [{ id: 'driver', name: driverUrl }] },
        ...extraRows,
      ]
      const child = spawnDsh('headless', ['unused'], env, rows)
      const pendingCalls = new Map<number, (reply: { value?: any; error?: string }) => void>()
      const dsh = {
        stderr: '',
        stop: (signal?: NodeJS.Signals) => stopProcess(child, signal),
        call: (name: string, ...args: unknown[]) =>
          new Promise<any>((resolve, reject) => {
            const id = pendingCalls.size
            pendingCalls.set(id, ({ value, error }) =>
              error === undefined ? resolve(value) : reject(new Error(error)),
            )
            if (name !== 'ready') child.send({ id, name, args })
          }),
      }
      child.stdout!.resume()
      child.stderr!.setEncoding('utf8').on('data', (chunk: string) => (dsh.stderr += chunk))
      child.on('message', (reply: any) => pendingCalls.get(reply.id)!(reply))
      child.on('exit', () => pendingCalls.forEach((settleCall) => settleCall({ error: `dsh exited: ${dsh.stderr}` })))
      await dsh.call('ready')
      return dsh
    },

    /** Starts `dsh web` on the loopback `port`. The default, 0, selects a free port. */
    async startWebServer(env?: Record<string, string>, port = 0) {
      const child = spawnDsh('web', ['--no-open', '--port', String(port)], env)
      let output = ''
      const url = await new Promise<string>((resolve, reject) => {
        const handleOutput = (chunk: string) => {
          output += chunk
          const urlMatch = /dsh web: (\S+)\s/.exec(output)
          if (urlMatch) resolve(urlMatch[1])
        }
        for (const stream of [child.stdout!, child.stderr!]) stream.setEncoding('utf8').on('data', handleOutput)
        child.on('exit', () => reject(new Error(`dsh exited: ${output}`)))
      })
      return { url, output: () => output, stop: (signal?: NodeJS.Signals) => stopProcess(child, signal) }
    },

    async close() {
      await Promise.all([...children].map((child) => stopProcess(child)))
      model.close()
    },
  }
}

export type DshFixture = Awaited<ReturnType<typeof createDshFixture>>

/** Calls `createDshFixture`, and closes the fixture when the test `t` ends. */
export async function setUpDshFixture(
  t: { after(fn: () => unknown): void },
  options?: Parameters<typeof createDshFixture>[0],
) {
  const fixture = await createDshFixture(options)
  t.after(() => fixture.close())
  return fixture
}
