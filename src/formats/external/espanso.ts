import { type BodySegment, splitIntoSegments } from '../../core/snippets/compose.ts'
import { isBuiltInName } from '../../core/snippets/placeholders.ts'
import { findReferencedVariables } from '../../core/snippets/vars.ts'
import { truncateText, createLineNumberLookup } from '../../core/text.ts'
import { FileError } from '../../i18n/error.ts'
import { createMessage, type LocalizedMessage } from '../../i18n/message.ts'
import type { YamlNode } from '../yaml/tree.ts'
import { readEspansoChoices } from './espanso-choices.ts'
import {
  type ExternalSnippet,
  MessageSet,
  readExternalFiles,
  type ExternalReader,
  listUnreadImportNotes,
} from './reader.ts'
import { type CommandSlot, isSafeEnvironmentName, substituteEnvironmentVariables } from './shell.ts'
import { VarDeclarations, deriveVarName } from './var-declarations.ts'
import {
  pickYamlFields,
  listYamlItems,
  listYamlPairs,
  parseYamlRoot,
  getYamlText,
  listYamlTexts,
} from './yaml-access.ts'

const MATCH_KEYS = [
  'trigger',
  'replace',
  'triggers',
  'regex',
  'markdown',
  'html',
  'form',
  'form_fields',
  'image_path',
  'label',
  'vars',
  'word',
  'propagate_case',
] as const
const VARIABLE = /\{\{\s*([\p{L}\d_]+)(?:\.([\p{L}\d_]+))?\s*\}\}|\\([{}])\\\3|\$\|\$/gu
const FORM_FIELD = /\[\[\s*([\p{L}\d_]+)\s*\]\]/gu
/** espanso also exports each variable to commands as `$ESPANSO_NAME`, and each form field as `$ESPANSO_FORM_FIELD`. */
const SHELL_VARIABLE = new RegExp(String.raw`${VARIABLE.source}|\$\{ESPANSO_(\w+)\}|\$ESPANSO_(\w+)`, 'gu')
const PLACEHOLDERS_BY_DATE_FORMAT = new Map([
  ['%Y-%m-%d', 'now.date'],
  ['%F', 'now.date'],
  ['%H:%M', 'now.time'],
  ['%R', 'now.time'],
])
const MAX_VARIABLE_EXPANSIONS = 200
const MAX_EXPANDED_LENGTH = 100_000

type VariableScope = Map<string, YamlNode | undefined>

type EspansoMatch = Partial<Record<(typeof MATCH_KEYS)[number], YamlNode>>

/** State shared by the matches of all files. */
interface EspansoContext {
  globals: VariableScope
  matchesByTrigger: Map<string, EspansoMatch>
  allowsCommands: boolean
}

const listTriggers = (match: EspansoMatch): string[] => listYamlTexts(match.triggers ?? match.trigger)

function listVariables(list: YamlNode | undefined): [string, YamlNode][] {
  return listYamlItems(list).map((node) => [getYamlText(pickYamlFields(node, ['name']).name), node])
}

/** Converts one match to segments, and records behaviour differences in `changes`. */
class EspansoMatchConverter {
  readonly changes = new MessageSet()
  readonly vars = new VarDeclarations()
  /** Set if the match cannot be imported. */
  skipReason: LocalizedMessage | undefined
  private readonly context: EspansoContext
  private scope: VariableScope = new Map()
  private readonly formByFieldName = new Map<string, string>()
  private expansionCount = 0
  private expandedLength = 0

  constructor(context: EspansoContext) {
    this.context = context
  }

  convertMatch(match: EspansoMatch): BodySegment[] {
    const outerScope = this.scope
    const captureGroups = Array.from(
      getYamlText(match.regex).matchAll(/\(\?P?<(\w+)>/g),
      ([, name = '']): [string, undefined] => [name, undefined],
    )
    // A variable of type "global" only sets the evaluation order of the global variable.
    const localVariables = listVariables(match.vars).filter(
      ([, node]) => getYamlText(pickYamlFields(node, ['type']).type) !== 'global',
    )
    this.scope = new Map([...captureGroups, ...localVariables])
    if (match.image_path) this.skipReason ??= createMessage('import.image')
    const segments = match.form
      ? this.convertForm(getYamlText(match.form), match.form_fields)
      : this.convertText(getYamlText(match.replace ?? match.markdown ?? match.html))
    this.scope = outerScope
    return segments
  }

  private convertText(text: string): BodySegment[] {
    if (this.expansionCount > 0 && (this.expandedLength += text.length) > MAX_EXPANDED_LENGTH)
      this.skipReason ??= createMessage('import.variables-too-long', { max: MAX_EXPANDED_LENGTH })
    if (this.skipReason) return []
    return splitIntoSegments(text, VARIABLE, ([rawText, name, field, brace]) => {
      if (brace) return brace + brace
      if (name !== undefined) return this.convertVariable(name, field) ?? rawText
      this.changes.add(createMessage('import.cursor'))
      return ''
    })
  }

  private convertForm(layout: string, fields: YamlNode | undefined): BodySegment[] {
    return splitIntoSegments(layout, FORM_FIELD, ([, name = '']) => this.convertFormField('', name, fields)).flatMap(
      (segment) => (typeof segment === 'string' ? this.convertText(segment) : segment),
    )
  }

  private convertFormField(form: string, name: string, fields: YamlNode | undefined): BodySegment {
    const fieldOptions = pickYamlFields(listYamlPairs(fields).find(([key]) => key === name)?.[1], ['default', 'values'])
    if (!this.formByFieldName.has(name)) this.formByFieldName.set(name, form)
    const placeholder = this.formByFieldName.get(name) === form ? name : `${form}.${name}`
    const fallback = fieldOptions.default && getYamlText(fieldOptions.default)
    return fieldOptions.values
      ? this.convertChoice(placeholder, fieldOptions.values, fallback)
      : { placeholder, fallback }
  }

  private convertChoice(name: string, values: YamlNode, fallback?: string): BodySegment {
    const choices = readEspansoChoices(values)
    if (!choices) {
      this.changes.add(
        createMessage('import.form-choices', { name, choices: listYamlTexts(values).map((value) => value.trim()) }),
      )
      return { placeholder: name, fallback }
    }
    if (fallback && !choices.some(({ label }) => label === fallback)) choices.push({ label: fallback })
    const snippetVar = { name, choices, ...(fallback ? { default: fallback } : fallback === '' && { optional: true }) }
    return { placeholder: this.vars.declareUnique(snippetVar) }
  }

  private convertShellVariable(name: string, node: YamlNode | undefined): BodySegment | undefined {
    const { params, inject_vars: injectVars } = pickYamlFields(node, ['params', 'inject_vars'])
    const { cmd, shell } = pickYamlFields(params, ['cmd', 'shell'])
    const rawText = getYamlText(cmd).trim()
    const command = truncateText(rawText, 70)
    const slots = Array.from(rawText.matchAll(SHELL_VARIABLE))
      .filter(([text]) => text !== '$|$' && (text.startsWith('$') || getYamlText(injectVars) !== 'false'))
      .map((match) => this.createSlot(match))
    const run = slots.every((slot) => slot !== undefined) ? substituteEnvironmentVariables(rawText, slots) : undefined
    if (!/^(?:(?:ba)?sh)?$/i.test(getYamlText(shell)))
      this.skipReason ??= createMessage('import.other-shell', { shell: getYamlText(shell) })
    else if (findReferencedVariables(rawText).has('CONFIG'))
      this.skipReason ??= createMessage('import.command-needs-tool', { command, variable: 'CONFIG' })
    else if (!run) this.skipReason ??= createMessage('import.command-value', { command })
    else if (!this.context.allowsCommands) this.skipReason ??= createMessage('import.runs-command', { name })
    else {
      const isUsableName = isSafeEnvironmentName(name) && !findReferencedVariables(rawText).has(name)
      return {
        placeholder: this.vars.declareSequentialCommand(isUsableName ? name : deriveVarName(rawText, 2), run, node),
      }
    }
    return undefined
  }

  /** Returns the slot for a variable in a command, or `undefined` if its value cannot be passed in the environment. */
  private createSlot({
    0: rawText,
    1: name,
    2: field,
    3: brace,
    4: bracedName,
    5: bareName,
    index,
  }: RegExpExecArray): CommandSlot | undefined {
    const range = { start: index, end: index + rawText.length }
    if (brace) return { ...range, text: brace + brace }
    const value =
      name === undefined
        ? this.resolveExportedVariable(bracedName ?? bareName ?? '')
        : (this.convertVariable(name, field) ?? rawText)
    const segments = [value ?? []].flat().filter((segment) => segment !== '')
    const [segment, secondSegment] = segments
    if (value && segments.every((valueSegment) => typeof valueSegment === 'string'))
      return { ...range, text: segments.join('') }
    if (
      secondSegment ||
      typeof segment !== 'object' ||
      !('placeholder' in segment) ||
      isBuiltInName(segment.placeholder)
    )
      return undefined
    this.vars.declareExact({
      name: segment.placeholder,
      ...(segment.fallback !== undefined && { default: segment.fallback }),
    })
    // Steno passes a choice's label to a command, whereas espanso passes its id.
    const hasIds = this.vars.get(segment.placeholder)?.choices?.some(({ text }) => text !== undefined)
    return hasIds ? undefined : { ...range, name: segment.placeholder }
  }

  /** Converts the variable or form field that espanso exports under the uppercase `exportedName`. */
  private resolveExportedVariable(exportedName: string): BodySegment | BodySegment[] | undefined {
    for (const [name, node] of [...this.scope, ...this.context.globals]) {
      if (name.toUpperCase() === exportedName) return this.convertVariable(name, undefined)
      if (!exportedName.startsWith(`${name.toUpperCase()}_`)) continue
      const layout = getYamlText(pickYamlFields(pickYamlFields(node, ['params']).params, ['layout']).layout)
      for (const [, field] of layout.matchAll(FORM_FIELD))
        if (`${name}_${field}`.toUpperCase() === exportedName) return this.convertVariable(name, field)
    }
    return undefined
  }

  private convertVariable(name: string, field: string | undefined): BodySegment | BodySegment[] | undefined {
    const scope = [this.scope, this.context.globals].find((candidate) => candidate.has(name))
    if (!scope) return undefined
    const { type: typeNode, params: paramsNode } = pickYamlFields(scope.get(name), ['name', 'type', 'params'])
    const params = pickYamlFields(paramsNode, [
      'echo',
      'format',
      'offset',
      'tz',
      'layout',
      'fields',
      'trigger',
      'choices',
      'values',
    ])
    const type = getYamlText(typeNode).toLowerCase()
    const datePlaceholder =
      params.offset || params.tz ? undefined : PLACEHOLDERS_BY_DATE_FORMAT.get(getYamlText(params.format))
    if (++this.expansionCount > MAX_VARIABLE_EXPANSIONS)
      this.skipReason ??= createMessage('import.variable-loop', { max: MAX_VARIABLE_EXPANSIONS })
    else if (type === 'script') this.skipReason ??= createMessage('import.runs-script', { name })
    else if (type === 'shell') return this.skipReason ? undefined : this.convertShellVariable(name, scope.get(name))
    else if (type === 'choice' && params.values) return this.convertChoice(name, params.values)
    else if (type === 'form') return this.convertFormField(name, field ?? name, params.fields)
    else if (type === 'match') {
      // Inline the referenced match, because a tag does not expand inside a word or a URL.
      const referencedMatch = this.context.matchesByTrigger.get(getYamlText(params.trigger))
      if (referencedMatch) return this.convertMatch(referencedMatch)
      this.skipReason ??= createMessage('import.missing-match', { trigger: getYamlText(params.trigger) })
    } else if (type === 'date' && datePlaceholder) return { placeholder: datePlaceholder }
    else if (type === 'echo' || type === 'dummy') {
      const value = this.convertText(getYamlText(params.echo))
      return value.every((segment) => typeof segment === 'string')
        ? { placeholder: name, fallback: value.join('') }
        : value
    } else if (scope.get(name)) {
      const choices = listYamlTexts(params.choices ?? params.values)
      this.changes.add(
        choices.length > 0
          ? createMessage('import.form-choices', { name, choices })
          : createMessage('import.variable-type', { name, type }),
      )
    }
    return { placeholder: name }
  }
}

function readMatch(
  match: EspansoMatch,
  context: EspansoContext,
): Omit<ExternalSnippet, 'file'> & { skipReason: LocalizedMessage | undefined } {
  const regex = getYamlText(match.regex)
  const converter = new EspansoMatchConverter(context)
  const description = getYamlText(match.label)
  const names = listTriggers(match)
  if (names.length === 0) {
    names.push(description || (/\p{L}[\p{L}\d_-]*/u.exec(regex.replace(/\(\?P?<\w+>|\\\w/g, ''))?.[0] ?? 'snippet'))
    converter.changes.add(regex ? createMessage('import.regex', { regex }) : createMessage('import.no-trigger'))
  }
  if (getYamlText(match.propagate_case) === 'true') converter.changes.add(createMessage('import.case'))
  const body = converter.convertMatch(match)
  return {
    names,
    description,
    body,
    vars: converter.vars.all,
    changes: converter.changes,
    skipReason: converter.skipReason,
  }
}

export const readEspansoMatches: ExternalReader = (files, permissions) => {
  const context: EspansoContext = {
    globals: new Map(),
    matchesByTrigger: new Map(),
    allowsCommands: permissions.commands,
  }
  const { globals, matchesByTrigger } = context
  const parsedFiles: {
    file: string
    text: string
    matches: [YamlNode, EspansoMatch][]
    fileVariables: [string, YamlNode][]
  }[] = []
  const paths = new Set(files.map(({ file }) => file))
  const result = readExternalFiles(files, ({ file, text }, { notes }) => {
    const root = parseYamlRoot({ file, text })
    const { matches, global_vars: variables, imports } = pickYamlFields(root, ['matches', 'global_vars', 'imports'])
    if (root && !matches && !variables && !imports) throw new FileError(file, 1, createMessage('import.not-espanso'))
    for (const note of listUnreadImportNotes(file, listYamlTexts(imports), paths)) notes.push(note)
    const fileMatches = listYamlItems(matches).map((node): [YamlNode, EspansoMatch] => [
      node,
      pickYamlFields(node, MATCH_KEYS),
    ])
    for (const [, match] of fileMatches)
      for (const trigger of listTriggers(match))
        if (!matchesByTrigger.has(trigger)) matchesByTrigger.set(trigger, match)
    parsedFiles.push({ file, text, matches: fileMatches, fileVariables: listVariables(variables) })
    for (const [name, node] of listVariables(variables)) globals.set(name, node)
  })
  for (const { file, text, matches, fileVariables } of parsedFiles) {
    const getLineNumber = createLineNumberLookup(text)
    // Global variables are visible in all files, but a file's own definition takes precedence.
    for (const [name, node] of fileVariables) globals.set(name, node)
    for (const [node, match] of matches) {
      const { skipReason, ...snippet } = readMatch(match, context)
      const line = getLineNumber(node.start)
      if (skipReason)
        result.notes.push({ kind: 'skipped', file, line, name: snippet.names[0] ?? '', reason: skipReason })
      else result.snippets.push(Object.assign(snippet, { file, line }))
    }
  }
  return result
}
