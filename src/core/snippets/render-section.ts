import type { PassContext } from './pass-context.ts'
import { evaluateCondition, type SectionEndToken, type SectionToken } from './sections.ts'
import type { TemplateWriter } from './template-writer.ts'
import { type ArgumentScope, PendingValue } from './value-resolver.ts'
import { getLiveSource } from './vars.ts'

/**
 * Removes a section marker, or the whole section if its condition is false. `pendingSections` holds the open sections
 * whose condition depends on a pending live value. Live value requests inside those are tentative.
 */
export function renderSectionMarker(
  pass: PassContext,
  writer: TemplateWriter,
  token: SectionToken | SectionEndToken,
  scope: ArgumentScope,
  pendingSections: Set<SectionToken>,
): void {
  const { resolver, liveRequestCount } = pass
  if (token.kind === 'section-end') {
    if (pendingSections.delete(token.opener)) resolver.tentativeDepth--
    writer.removeRange(token)
    return
  }
  // An empty section sends nothing, so its argument stays unused and remains in the prompt.
  if (token.isEmpty && !getLiveSource(token.snippetVar)) {
    writer.removeRange(token.fullRange)
    return
  }
  const value = resolver.resolveCurrentVar(token.snippetVar, scope)
  // The text of a choice can also contain a live value.
  const isPending = value instanceof PendingValue || pass.liveRequestCount > liveRequestCount
  const { snippetVar, comparison } = token
  // A comparison applies to the label of a choice, and not to its text.
  const operand =
    comparison !== undefined && snippetVar.choices
      ? resolver.getStaticValue({ name: snippetVar.name, fallback: undefined, isInCode: false, snippetVar }, scope)
      : value
  const isTrue = isPending || evaluateCondition(typeof operand === 'string' ? operand : '', comparison)
  const isIncluded = isTrue !== token.isInverted
  if (isIncluded && isPending) {
    resolver.tentativeDepth++
    pendingSections.add(token)
  }
  writer.removeRange(isIncluded ? token : token.fullRange)
}
