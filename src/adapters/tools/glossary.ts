import z from '@deepseek-ai/schemastery'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import { formatProjectTermsHeading, TOOL_TEXTS } from '../../i18n/model.ts'
import { renderMessage } from '../../i18n/render.ts'
import { checkGlossaries } from '../../operations/glossaries/lint.ts'
import { listTerms, showTerm, formatTermDetails } from '../../operations/glossaries/terms.ts'
import { getProjectGlossaryPath, getVocabulary } from '../../operations/glossaries/vocabulary.ts'
import { saveTerm } from '../../operations/glossaries/write.ts'
import { type Operation, runOperation } from '../../operations/operation.ts'
import type { RequestContext } from '../../operations/request-context.ts'
import { setGlossaryMuted } from '../../operations/sessions/switches.ts'
import type { Workspace } from '../../operations/workspace.ts'
import { describeMuteState } from '../commands/terms.ts'
import { type GlossaryToolJson, toSavedTermJson, toTermJson } from '../json/glossaries.ts'
import { toDiagnosticJson } from '../json/mapping.ts'
import { toMuteStateJson } from '../json/session.ts'
import { TERM_ACTION_CODES } from '../message-codes.ts'

interface GlossaryToolInput {
  action: 'lookup' | 'write' | 'lint' | 'mute' | 'unmute'
  term?: string
  definition?: string
  refersTo?: string
  boundary?: string
  counterexample?: string
  status?: string
  aliases?: string[] | string
  glossary?: string
  project?: boolean
}

const MAX_LISTED_TERMS = 200
const MAX_DIAGNOSTICS = 20

async function lookUpTerm(
  workspace: Workspace,
  { term: name }: GlossaryToolInput,
  context: RequestContext,
): Promise<GlossaryToolJson> {
  if (name) {
    const { term, near: similarNames } = await runOperation(showTerm, workspace, { name }, context)
    const file = getProjectGlossaryPath(
      workspace,
      workspace.glossaries.all.find((glossary) => glossary.file === term?.file),
    )
    const label = file === undefined ? '' : `${formatProjectTermsHeading(file)}\n`
    return {
      term: term && toTermJson(term),
      near: similarNames,
      text: term
        ? label + formatTermDetails(term)
        : renderMessage(createMessage('term.not-found', { name, near: similarNames }), context.language),
    }
  }
  const names = (await runOperation(listTerms, workspace, {}, context)).map((term) => term.name)
  return {
    names: context.host.onPartialResult ? names.slice(0, MAX_LISTED_TERMS) : names,
    text: names.length > 0 ? TOOL_TEXTS.terms(names.slice(0, MAX_LISTED_TERMS), names.length) : TOOL_TEXTS.noTerms,
  }
}

async function writeTerm(
  workspace: Workspace,
  input: GlossaryToolInput,
  context: RequestContext,
): Promise<GlossaryToolJson> {
  const { action: _, term: name, aliases, glossary, project, ...fields } = input
  if (!name) throw new StenoError('usage', createMessage('tool.needs-term'))
  const saved = await runOperation(saveTerm, workspace, { name, aliases, glossary, project, fields }, context)
  const warnings = saved.warnings.map((warning) => renderMessage(warning, context.language, 'model'))
  const resultText = renderMessage(
    createMessage(TERM_ACTION_CODES[saved.action], { name: saved.name, file: saved.file }),
    context.language,
  )
  return { ...toSavedTermJson(saved), text: [resultText, ...warnings].join('\n') }
}

/** The model's glossary tool. Each action delegates to an operation that is also available to users. */
export const glossaryTool: Operation<GlossaryToolInput, GlossaryToolJson> = {
  input: z.object({
    action: z.union(['lookup', 'write', 'lint', 'mute', 'unmute'] as const).required(),
    term: z.string(),
    definition: z.string(),
    refersTo: z.string(),
    boundary: z.string().description('What it is not'),
    counterexample: z.string(),
    status: z.string().description('confirmed, partial, watching or retired'),
    aliases: z.union([z.array(z.string().required()), z.string()]),
    glossary: z.string().description('A task glossary; usually omit'),
    project: z.boolean().description('Share with the repository'),
  }),
  async run(workspace, input, context) {
    if (input.action === 'lookup') return lookUpTerm(workspace, input, context)
    if (input.action === 'write') return writeTerm(workspace, input, context)
    if (input.action === 'lint') {
      const diagnostics = await runOperation(checkGlossaries, workspace, {}, context)
      const summary = TOOL_TEXTS.findings(diagnostics.length, getVocabulary(workspace, context.session).terms.size)
      const lines = diagnostics
        .slice(0, MAX_DIAGNOSTICS)
        .map((diagnostic) => renderMessage(diagnostic, context.language, 'model'))
      const returnedDiagnostics = context.host.onPartialResult ? diagnostics.slice(0, MAX_DIAGNOSTICS) : diagnostics
      return {
        problems: returnedDiagnostics.map(toDiagnosticJson),
        text: [summary, ...lines].join('\n'),
      }
    }
    // Muting the whole session would silence more than was requested.
    if (input.term) throw new StenoError('usage', createMessage('tool.mute-takes-no-term', { action: input.action }))
    const result = await runOperation(setGlossaryMuted, workspace, { muted: input.action === 'mute' }, context)
    return { ...toMuteStateJson(result), text: renderMessage(describeMuteState(result), context.language) }
  },
}
