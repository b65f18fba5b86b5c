// Renders one tag: checks the limits, binds the arguments, renders the snippet, and writes it with its spacing.

import { applySortedSplices } from '../splices.ts'
import { isArgumentListStart } from './arguments.ts'
import { type BoundCall, bindTagCall } from './bind-call.ts'
import { describeCall } from './calls.ts'
import { isAtLineStart } from './code-lines.ts'
import type { TagReplacement } from './expansion.ts'
import { endsWithFence } from './fences.ts'
import { mayNeedSeparator, separateTextAfter, separateTextBefore } from './paragraphs.ts'
import type { PassContext } from './pass-context.ts'
import { ARGUMENTS_PLACEHOLDER } from './placeholders.ts'
import { renderSnippet } from './render-snippet.ts'
import type { TemplateWriter } from './template-writer.ts'
import type { ParsedTemplate } from './templates.ts'
import type { TagToken } from './tokens.ts'
import type { ArgumentScope } from './value-resolver.ts'

/** `token` is `template.tokens[index]`. A stub, or a tag that exceeds a limit, is left unchanged. */
export function renderTag(
  pass: PassContext,
  writer: TemplateWriter,
  template: ParsedTemplate,
  token: TagToken,
  index: number,
  scope: ArgumentScope,
): void {
  if (token.snippet.unfetchedPack) {
    pass.recorder.recordUnfetchedTag(token.name, token.snippet.unfetchedPack)
    return
  }
  if (!pass.recorder.checkTagLimits(token)) return
  const isInPrompt = pass.includeStack.length === 0
  if (isInPrompt) pass.recorder.rootTagName = token.name

  const { liveRequestCount } = pass
  const call = bindTagCall(pass, template, token, index, scope)
  if (isArgumentListStart(writer.source, token.end))
    writer.argumentListEnd = call ? call.end - call.trailingTextLength : 0
  const end = call?.end ?? token.end

  // The live value requests of an included snippet may depend on a pending argument.
  const hasPendingArguments = pass.liveRequestCount > liveRequestCount
  if (hasPendingArguments) pass.resolver.tentativeDepth++
  // An included tag was already counted with its parent's text, and trailing text is only moved.
  const replacedChars = isInPrompt ? (call?.trailingTextLength ?? 0) : token.end - token.start
  const snippetText = renderSnippet(pass, token, call?.scope ?? scope, replacedChars)
  if (hasPendingArguments) pass.resolver.tentativeDepth--
  if (snippetText === undefined) {
    writer.copyUpTo(end)
    return
  }

  const text = call ? snippetText + formatUnusedArguments(pass, writer.source, token, call, snippetText) : snippetText
  const edit = writer.isolateFences({ start: token.start, end, text }, pass.liveValues?.endsWithMultilineValue(text))
  if (writer.edits) Object.assign(edit, describeCall(writer.source, token, call))
  if (isInPrompt && mayNeedSeparator(edit.text)) writeWithSeparators(writer, token, edit)
  else writer.replace(edit)
}

/** Returns the arguments that filled no placeholder, formatted to follow `snippetText`, so that no input is lost. */
function formatUnusedArguments(
  pass: PassContext,
  source: string,
  token: TagToken,
  call: BoundCall,
  snippetText: string,
): string {
  const unusedSources = call.values.flatMap((value, index) => {
    // Trailing text binds `{{arguments}}` to all of its words, before it binds any of them by position.
    const isInArguments = (): boolean =>
      call.trailingTextLength > 0 &&
      call.values
        .slice(0, index)
        .some((other) => other.name === ARGUMENTS_PLACEHOLDER && other.isUsed && other.source.includes(value.source))
    return value.isUsed || isInArguments() ? [] : value.source
  })
  if (unusedSources.length === 0) return ''
  const needsLineBreak = endsWithFence(snippetText) || pass.liveValues?.endsWithMultilineValue(snippetText)
  const text = (needsLineBreak ? `\n${call.open.trim()}` : call.open) + unusedSources.join(', ') + call.close
  const separator =
    pass.includeStack.length === 0 && separateTextAfter(text, 0, snippetText, isAtLineStart(source, token.start))
  return separator ? applySortedSplices(text, [separator]) : text
}

/** Writes `edit` with the paragraph breaks that separate its text from the adjacent prompt text. */
function writeWithSeparators(writer: TemplateWriter, { name, start }: TagToken, edit: TagReplacement): void {
  const { source } = writer
  const followsSeparator = start === writer.separatorEnd
  const before = followsSeparator ? undefined : separateTextBefore(source, edit.start, writer.offset, edit.text)
  if (before) writer.replace({ ...before, name, isSeparator: true })
  writer.replace(edit)
  const after = separateTextAfter(source, edit.end, edit.text, followsSeparator || isAtLineStart(source, start))
  if (!after) return
  writer.replace({ ...after, name, isSeparator: true })
  writer.separatorEnd = after.end
}
