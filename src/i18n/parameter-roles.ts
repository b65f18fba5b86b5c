import type { Diagnostic } from './diagnostic.ts'
import type { MessageCode, LocalizedMessage, ParameterName } from './message.ts'
import { isLocalizedMessage, isDiagnostic } from './render.ts'

/**
 * `safe` is a path or Steno's own text, and `errorCode` is safe if it is a system error code. `position` changes when
 * lines are inserted above the diagnostic.
 */
type ParameterRole = 'safe' | 'errorCode' | 'position'

/** The roles of diagnostics' parameters. A string parameter without a role may quote the content of a file. */
const PARAMETER_ROLES: { [C in MessageCode]?: { [P in ParameterName<C>]?: ParameterRole } } = {
  'config.misspelt-key': { intended: 'safe' },
  'config.unknown-key': { keys: 'safe' },
  'file.busy': { cause: 'errorCode' },
  'file.disk-error': { cause: 'errorCode' },
  'file.gone': { cause: 'errorCode' },
  'file.link-loop': { cause: 'errorCode' },
  'file.listed-missing': { list: 'safe' },
  'file.long-path': { cause: 'errorCode' },
  'file.no-permission': { cause: 'errorCode' },
  'file.outside-project': { setting: 'safe' },
  'file.too-many-open': { cause: 'errorCode' },
  'file.unreadable': { cause: 'errorCode' },
  'glossary.alias-clash': { at: 'safe' },
  'glossary.duplicate': { line: 'position' },
  'glossary.misspelt-field': { intended: 'safe' },
  'glossary.name-clash': { at: 'safe' },
  'glossary.near-name': { at: 'safe' },
  'glossary.other-meaning': { at: 'safe' },
  'glossary.same-meaning': { at: 'safe' },
  'glossary.unknown-status': { statuses: 'safe' },
  'library.duplicate-tag': { line: 'position' },
  'library.edit-shared': { line: 'position' },
  'library.shadowed': { file: 'safe', line: 'position' },
  'link.refused': { file: 'safe' },
  'live.link-outside': { what: 'safe' },
  'live.no-file': { what: 'safe' },
  'live.outside-project': { what: 'safe' },
  'name.characters': { what: 'safe' },
  'name.length': { what: 'safe' },
  'name.start': { what: 'safe' },
  'pack-rules.left': { file: 'safe', line: 'position' },
  'pack-rules.waiting': { file: 'safe' },
  'pack.not-stored': { cause: 'errorCode' },
  'rule-file.second-start': { line: 'position' },
  'skill.duplicate': { file: 'safe' },
  'term.bad-status': { statuses: 'safe' },
  'use.cannot-remove': { file: 'safe' },
  'use.not-allowed': { what: 'safe' },
  'use.not-read': { file: 'safe' },
  'use.project-key': { keys: 'safe' },
  'vars.unknown-key': { keys: 'safe' },
  'write.changed': { file: 'safe' },
  'write.state-failed': { cause: 'errorCode' },
  'write.failed': { cause: 'errorCode' },
  'yaml.misspelt-key': { intended: 'safe' },
  'yaml.unknown-key': { keys: 'safe' },
}

const ERROR_CODE = /^E[A-Z]+$/

type ParameterMapper = (value: unknown, role: ParameterRole | undefined) => unknown

/** Applies `mapParameter` to each scalar inside a diagnostic, at any depth. A diagnostic's `line` is a position. */
function mapDiagnosticParameters(
  value: unknown,
  mapParameter: ParameterMapper,
  isInDiagnostic = false,
  role?: ParameterRole,
): unknown {
  if (typeof value !== 'object' || value === null) return isInDiagnostic ? mapParameter(value, role) : value
  const mapChild = (child: unknown, childRole?: ParameterRole): unknown =>
    mapDiagnosticParameters(child, mapParameter, isInDiagnostic, childRole)
  if (Array.isArray(value)) return value.map((item) => mapChild(item, role))
  if (isDiagnostic(value)) {
    const message = mapDiagnosticParameters(value.message, mapParameter, true)
    return { ...value, line: mapParameter(value.line, 'position'), message }
  }
  if (!isLocalizedMessage(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapChild(item)]))
  const roles: Record<string, ParameterRole | undefined> = PARAMETER_ROLES[value.code] ?? {}
  const params = Object.entries(value.params).map(([name, item]) => [name, mapChild(item, roles[name])])
  return { ...value, params: Object.fromEntries(params) }
}

/** Returns `subject` for the model: each diagnostic keeps its file, line and cause, but not the text that it quotes. */
export function redactFileContent<T extends LocalizedMessage | Diagnostic>(subject: T): T
export function redactFileContent(subject: LocalizedMessage | Diagnostic): unknown {
  return mapDiagnosticParameters(subject, (value, role) =>
    typeof value !== 'string' || role === 'safe' || (role === 'errorCode' && ERROR_CODE.test(value)) ? value : '…',
  )
}

/** Returns a key of `diagnostic` that stays the same when an edit moves it to another line. */
export function getDiagnosticIdentity({ file, message }: Diagnostic): string {
  const withoutPositions = mapDiagnosticParameters(
    message,
    (value, role) => (role === 'position' ? undefined : value),
    true,
  )
  return file + JSON.stringify(withoutPositions)
}
