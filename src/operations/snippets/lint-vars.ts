import { isDeepStrictEqual } from 'node:util'
import { parseConditionalSections } from '../../core/snippets/sections.ts'
import type { TemplateCache } from '../../core/snippets/templates.ts'
import { toEnvironmentName, getLiveSource, findReferencedVariables, type SnippetVar } from '../../core/snippets/vars.ts'
import { foldText } from '../../core/text.ts'
import { type SnippetEntry, listExpandableTexts, SNIPPET_TEXT_KEYS } from '../../formats/libraries/entry.ts'
import { serializeVars } from '../../formats/libraries/write-vars.ts'
import type { Diagnostic } from '../../i18n/diagnostic.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'

interface VarDiagnostic {
  severity: Diagnostic['severity']
  /** A regular expression that locates the diagnostic within the entry. */
  locationPattern: string
  reason: LocalizedMessage
}

type SnippetTexts = Pick<SnippetEntry, 'tag' | 'body' | 'prepend' | 'append' | 'vars'>

function listUnpairedMarkers(entry: SnippetTexts): Set<string> {
  return new Set(listExpandableTexts(entry).flatMap((text) => parseConditionalSections(text, entry.vars).unpaired))
}

/** Returns the names of the vars that `entry` does not use, each with the severity of its diagnostic. */
function findUnusedVars(entry: SnippetTexts, templates: TemplateCache): Map<string, Diagnostic['severity']> {
  const { vars } = entry
  const usedNames = new Set(Array.from(listUnpairedMarkers(entry), (marker) => marker.replace(/[{}#^/ ]/g, '')))
  const forwardedNames = new Set<string>()
  for (const token of templates.listTemplates(entry).flatMap(({ tokens }) => tokens)) {
    if (token.kind === 'placeholder') usedNames.add(token.name)
    else if (token.kind === 'section') usedNames.add(token.snippetVar.name)
    else if (token.kind === 'tag')
      for (const { name } of templates.getParameters(token.snippet)) forwardedNames.add(name)
  }
  const commands = vars.flatMap(({ run: command }) => command ?? [])
  const referencedNames = new Set(commands.flatMap((command) => [...findReferencedVariables(command)]))

  const unusedVars = new Map<string, Diagnostic['severity']>()
  for (const variable of vars) {
    const { name } = variable
    const isLive = getLiveSource(variable) !== undefined
    // A script may read an environment variable that the command line does not reference.
    if (!usedNames.has(name) && !referencedNames.has(toEnvironmentName(name)) && (isLive || !forwardedNames.has(name)))
      unusedVars.set(name, !isLive && commands.length > 0 ? 'note' : 'warning')
  }
  return unusedVars
}

/** Returns the vars of `updated` that only the texts of `previous` used, directly or through another such var. */
export function findOrphanedVars(
  previous: SnippetTexts,
  updated: SnippetTexts,
  templates: TemplateCache,
): SnippetVar[] {
  if (updated.vars.length === 0 || SNIPPET_TEXT_KEYS.every((key) => previous[key] === updated[key])) return []
  const previouslyUnused = findUnusedVars(previous, templates)
  // A var that the same save adds or edits is intended.
  const candidates = updated.vars.filter(
    (variable) =>
      !previouslyUnused.has(variable.name) &&
      previous.vars.some((other) => isDeepStrictEqual(serializeVars([other]), serializeVars([variable]))),
  )
  for (let { vars } = updated; ;) {
    const unusedVars = findUnusedVars({ ...updated, vars }, templates)
    const remaining = vars.filter(
      (variable) => unusedVars.get(variable.name) !== 'warning' || !candidates.includes(variable),
    )
    if (remaining.length === vars.length) return updated.vars.filter((variable) => !remaining.includes(variable))
    vars = remaining
  }
}

/** Reports unpaired section markers, unused variables and keys that have no effect. */
export function lintVars(entry: SnippetEntry, templates: TemplateCache): VarDiagnostic[] {
  const { tag, vars } = entry
  if (vars.length === 0) return []
  const diagnostics: VarDiagnostic[] = []
  for (const marker of listUnpairedMarkers(entry))
    diagnostics.push({
      severity: 'warning',
      locationPattern: RegExp.escape(marker),
      reason: createMessage('vars.unpaired', { tag, marker }),
    })

  const unusedVars = findUnusedVars(entry, templates)
  for (const variable of vars) {
    const { name, choices, default: defaultValue } = variable
    const addDiagnostic = (reason: LocalizedMessage, severity: Diagnostic['severity'] = 'warning'): void =>
      void diagnostics.push({
        severity,
        locationPattern: `(?<=[\\s{,"'])${RegExp.escape(name)}(?=["']? *[:：])`,
        reason,
      })
    const kind = getLiveSource(variable)?.kind
    const unusedSeverity = unusedVars.get(name)
    if (unusedSeverity) addDiagnostic(createMessage('vars.unused', { tag, name }), unusedSeverity)
    if (choices && defaultValue && !choices.some(({ label }) => foldText(label) === foldText(defaultValue)))
      addDiagnostic(
        createMessage('vars.default-no-choice', {
          tag,
          name,
          value: defaultValue,
          choices: choices.map(({ label }) => label),
        }),
      )
    if (kind && defaultValue !== undefined)
      addDiagnostic(createMessage('vars.no-effect', { tag, name, key: 'default' }))
    for (const key of kind ? (['optional', 'trailing'] as const) : [])
      if (variable[key]) addDiagnostic(createMessage('vars.no-effect', { tag, name, key }))
    for (const key of kind === 'diff' ? [] : (['base', 'exclude'] as const))
      if (variable[key] !== undefined) addDiagnostic(createMessage('vars.no-effect', { tag, name, key }))
    if (kind !== 'run' && kind !== 'diff' && variable.timeout !== undefined)
      addDiagnostic(createMessage('vars.no-effect', { tag, name, key: 'timeout' }))
  }
  return diagnostics
}
