import { createEmptyExpansion } from '../core/snippets/engine.ts'
import type { Variables } from '../core/snippets/expansion.ts'
import { stripTagPrefix, normalizeTag } from '../core/tags.ts'
import type { Config, ConfigInput } from '../formats/settings/config.ts'
import { StenoError } from '../i18n/error.ts'
import { renderMessage, renderMessagesDeep, type RenderedDiagnostic } from '../i18n/render.ts'
import { getVocabulary } from '../operations/glossaries/vocabulary.ts'
import { expandStandalonePrompt } from '../operations/prompts/expand.ts'
import { type PublicExpansion, toPublicExpansion } from '../operations/prompts/expansion-warnings.ts'
import { resolveLanguage, createUserContext } from '../operations/request-context.ts'
import { StenoRuntime } from '../operations/runtime.ts'
import { toListedSnippet, type ListedSnippet } from '../operations/snippets/list.ts'
import type { Workspace } from '../operations/workspace.ts'
import { resolveDshHome } from '../store/fs/paths.ts'
import { localHost } from '../store/live/local-host.ts'
import { version } from '../version.ts'
import type { JsonSchema } from './json-schema.ts'
import { TOOLS } from './tools/index.ts'

export interface PluginOptions {
  config?: ConfigInput
  /** Default: the process's working directory. */
  cwd?: string
  /** Receives each config or library diagnostic once, when it first occurs. */
  logger?: { warn?(message: string): void }
}

export interface BeforeSendInput<M> {
  message: M
  variables?: Variables
  /** Aborts the commands that the message's snippets run. */
  signal?: AbortSignal
}

export interface BeforeSendResult<M> {
  message: M | string
  meta: { steno: Omit<PublicExpansion, 'text'> & { applied: boolean } }
}

export interface StenoPlugin {
  id: 'steno'
  name: 'Steno'
  version: string
  config: Config
  hooks: { 'message.beforeSend'<M>(input: BeforeSendInput<M>): Promise<BeforeSendResult<M>> }
  tools: { name: string; description: string; inputSchema: JsonSchema; run(input?: unknown): Promise<unknown> }[]
  /** All config and library diagnostics from the last load, formatted as `file:line: message`. */
  readonly warnings: string[]
  registry: {
    /** Reloads changed files. */
    refresh(): void
    list(): ListedSnippet[]
    /** Returns the snippet whose tag or alias is `name`. */
    resolve(name: string): ListedSnippet | undefined
    readonly problems: RenderedDiagnostic[]
  }
  engine: { expand(text: string, options?: { variables?: Variables }): PublicExpansion }
  /** `match` returns the names of the glossary terms in `text`. */
  glossary: { match(text: string): string[] }
  dispose(): void
}

/** Creates a Steno instance that runs without dsh. It uses only `config` and does not read `settings.json`. */
export async function createPlugin({ config, cwd = process.cwd(), logger }: PluginOptions = {}): Promise<StenoPlugin> {
  const runtime = new StenoRuntime({ config, home: resolveDshHome(), readSettings: false })
  const language = resolveLanguage(runtime.baseConfig, 'en')
  const renderWarnings = (): string[] => workspace.diagnostics.map((diagnostic) => renderMessage(diagnostic, language))
  let workspace = runtime.openWorkspace(cwd)
  let lastLogged = { catalog: {}, lines: new Set<string>() }
  const logDiagnostics = (): void => {
    // The `catalog` getter also loads the catalog, so it is evaluated first.
    if (lastLogged.catalog === workspace.catalog || !logger) return
    const lines = new Set(renderWarnings())
    for (const line of lines) if (!lastLogged.lines.has(line)) logger.warn?.(line)
    lastLogged = { catalog: workspace.catalog, lines }
  }
  const refreshWorkspace = (): Workspace => {
    workspace = workspace.reopen()
    logDiagnostics()
    return workspace
  }
  logDiagnostics()

  return {
    id: 'steno',
    name: 'Steno',
    version,
    config: runtime.baseConfig,
    hooks: {
      async 'message.beforeSend'({ message, variables, signal }) {
        refreshWorkspace()
        const context = createUserContext(language, { live: { host: localHost, signal } })
        const isText = typeof message === 'string'
        // The pipeline does this for a text. Any other message is also a new turn of the user's.
        if (!isText) runtime.resetTermRewrites('')
        const { text, ...report } = toPublicExpansion(
          isText ? await expandStandalonePrompt(workspace, message, variables, context) : createEmptyExpansion(''),
          language,
        )
        const isApplied = isText && (report.expansions > 0 || text !== message)
        return { message: isText ? text : message, meta: { steno: { applied: isApplied, ...report } } }
      },
    },
    tools: TOOLS.map((tool) => ({
      name: tool.name,
      description: tool.description,
      inputSchema: tool.inputSchema,
      run: (input) =>
        tool
          .call(refreshWorkspace(), input, createUserContext(language))
          .catch((error: unknown) => {
            if (error instanceof StenoError) error.message = renderMessage(error.reason, language, 'model')
            throw error
          })
          .finally(refreshWorkspace),
    })),
    get warnings() {
      return renderWarnings()
    },
    registry: {
      refresh: () => void refreshWorkspace(),
      list: () => workspace.catalog.entries.map(toListedSnippet),
      resolve(name) {
        const entry = workspace.catalog.tags.get(normalizeTag(stripTagPrefix(name)))
        return entry && toListedSnippet(entry)
      },
      get problems() {
        return renderMessagesDeep(workspace.diagnostics, language)
      },
    },
    engine: {
      expand: (text, options) => toPublicExpansion(workspace.engine.expand(text, options?.variables), language),
    },
    glossary: {
      match: (text) =>
        getVocabulary(workspace)
          .match(text)
          .map((term) => term.name),
    },
    dispose: () => runtime.dispose(),
  }
}
