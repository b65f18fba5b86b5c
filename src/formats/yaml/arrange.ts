// Adds, removes and reorders the members of a collection. A member's comments move, and are removed, with it.
import {
  applyFileSplices,
  createDeletion,
  createInsertion,
  createReplacement,
  type Splice,
} from '../../core/splices.ts'
import type { TextRange } from '../../core/text-scan.ts'
import { normalizeLineEndings } from '../line-endings.ts'
import { createLineDeletion, findBlockMemberLines, findFlowMemberLines, findPreviousLineEnd } from './member-lines.ts'
import { YamlSpans } from './spans.ts'

/** An existing member with the splices inside it, or the unindented text of a new one. */
export type PlannedMember = { member: TextRange; splices: Splice[] } | { text: string }

/** Returns the text in the range with `splices` applied and LF line endings. */
export function sliceWithSplices(source: string, { start, end }: TextRange, splices: readonly Splice[]): string {
  const relativeSplices = splices.map((splice) => ({ ...splice, start: splice.start - start, end: splice.end - start }))
  return normalizeLineEndings(applyFileSplices(source.slice(start, end), relativeSplices))
}

export class MemberArranger {
  /** Spans of the source, since the normalized text may join a closing bracket to the previous line. */
  private readonly spans: YamlSpans

  constructor(source: string) {
    this.spans = new YamlSpans(source.replace(/\r(?!\n)/g, '\n'))
  }

  /** Returns the splices that turn the block collection of `members` into `plan`. */
  arrangeBlock(members: readonly TextRange[], plan: readonly PlannedMember[]): Splice[] {
    return this.arrangeLines(new Map(members.map((member) => [member, findBlockMemberLines(this.spans, member)])), plan)
  }

  /** Returns the splices that turn the flow collection of `members`, which closes at `bracketOffset`, into `plan`. */
  arrangeFlow(members: readonly TextRange[], plan: readonly PlannedMember[], bracketOffset: number): Splice[] {
    const { spans } = this
    const linesByMember = new Map<TextRange, TextRange>()
    for (const member of members) {
      const lines = findFlowMemberLines(spans, member)
      if (!lines) return this.arrangeInline(members, plan, bracketOffset)
      linesByMember.set(member, lines)
    }
    const findCommaEnd = ({ end }: TextRange): number => spans.skipPattern(/[ \t]*,/y, end)
    const hasTrailingComma = members.every((member) => findCommaEnd(member) > member.end)
    const planWithCommas = plan.map((planned, index): PlannedMember => {
      const needsComma = hasTrailingComma || index < plan.length - 1
      if ('text' in planned) return { text: planned.text + (needsComma ? ',' : '') }
      const { member, splices } = planned
      const commaEnd = findCommaEnd(member)
      if (needsComma === commaEnd > member.end) return planned
      const commaSplice = needsComma ? createInsertion(member.end, ',') : createDeletion(member.end, commaEnd)
      return { member, splices: [...splices, commaSplice] }
    })
    return this.arrangeLines(linesByMember, planWithCommas)
  }

  /** Retained members exchange their line ranges, so the blank lines and banners between them do not move. */
  private arrangeLines(linesByMember: ReadonlyMap<TextRange, TextRange>, plan: readonly PlannedMember[]): Splice[] {
    const { spans } = this
    const [firstEntry] = linesByMember
    if (!firstEntry) return []
    const indent = ' '.repeat(spans.getColumn(firstEntry[0].start))
    const retainedMembers = new Set(plan.flatMap((planned) => ('member' in planned ? planned.member : [])))
    const slots: TextRange[] = []
    const deletions: Splice[] = []
    for (const [member, lines] of linesByMember) {
      if (retainedMembers.has(member)) slots.push(lines)
      else deletions.push(createLineDeletion(spans, lines))
    }
    let insertionOffset = findPreviousLineEnd(spans, firstEntry[1].start)
    const splices = plan.flatMap((planned) => {
      if ('text' in planned) return createInsertion(insertionOffset, `\n${planned.text.replace(/^(?=.)/gm, indent)}`)
      const lines = linesByMember.get(planned.member) ?? planned.member
      const slot = slots.shift() ?? lines
      insertionOffset = slot.end
      return slot === lines
        ? planned.splices
        : createReplacement(slot.start, slot.end, sliceWithSplices(spans.text, lines, planned.splices))
    })
    return [...splices, ...deletions]
  }

  /** A separator that contains a comment follows its member. Any other separator keeps its index. */
  private arrangeInline(members: readonly TextRange[], plan: readonly PlannedMember[], end: number): Splice[] {
    const { text } = this.spans
    const separators = members.map((member, index) =>
      normalizeLineEndings(text.slice(member.end, members[index + 1]?.start ?? end)),
    )
    const plainSeparators = separators.map((separator) => (separator.includes('#') ? undefined : separator))
    const closingSeparator = plainSeparators.pop() ?? ' '
    const parts = plan.map((planned, index) => {
      const isLast = index === plan.length - 1
      const separator = isLast ? closingSeparator : (plainSeparators[index] ?? plainSeparators.at(-1) ?? ', ')
      if ('text' in planned) return planned.text + separator
      const memberText = sliceWithSplices(text, planned.member, planned.splices)
      const ownSeparator = separators[members.indexOf(planned.member)] ?? ''
      if (!ownSeparator.includes('#')) return memberText + separator
      return memberText + (isLast || ownSeparator.replace(/#.*/g, '').includes(',') ? '' : ',') + ownSeparator
    })
    return [createReplacement(members[0]?.start ?? end, end, parts.join(''))]
  }
}
