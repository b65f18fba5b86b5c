import { iterateMarkdownLines } from '../markdown/file-lines.ts'
import { mergeSpans } from '../secrets/keys.ts'
import { findSecretSpans } from '../secrets/secrets.ts'
import type { TextRange } from '../text-scan.ts'
import { findRuleRange, LIST_ITEM } from './rule.ts'

/** The keys and suspected secrets of a `remember:` prompt. */
interface PromptSecrets {
  inRule: TextRange[]
  /** Those in the prose below the rule. A fence there is code for the task, and is not scanned. */
  belowRule: TextRange[]
}

/** The number of characters of the preceding line that can introduce a value. */
const MAX_LEAD_IN_LENGTH = 120

/** Scans each prose line as a continuation of the previous one, as in "the password is:" above a bare value. */
function findSecretsByLine(prompt: string, ruleStart: number): { spans: TextRange[]; fenceLines: TextRange[] } {
  const spans: TextRange[] = []
  const fenceLines: TextRange[] = []
  let leadIn = ''
  // The prefix would hide a fence that opens on its line.
  for (const line of iterateMarkdownLines(prompt.slice(ruleStart))) {
    if (line.enclosedBy === 'fence') fenceLines.push({ start: ruleStart + line.start, end: ruleStart + line.end })
    const text = line.text.replace(LIST_ITEM, '').trimStart()
    if (line.enclosedBy === 'fence' || text === '') continue
    const shift = ruleStart + line.end - text.length - leadIn.length
    for (const { start, end } of findSecretSpans(leadIn + text))
      if (start >= leadIn.length) spans.push({ start: start + shift, end: end + shift })
    leadIn = `${text.trimEnd().slice(-MAX_LEAD_IN_LENGTH)} `
  }
  return { spans, fenceLines }
}

/** Returns the secrets of a `remember:` prompt. Both lists are empty for any other prompt. */
export function findPromptSecrets(prompt: string, prefixes: readonly string[]): PromptSecrets {
  const ruleRange = findRuleRange(prompt, prefixes)
  if (!ruleRange) return { inRule: [], belowRule: [] }
  const { start: ruleStart, end: ruleEnd } = ruleRange
  const { spans: lineSpans, fenceLines } = findSecretsByLine(prompt, ruleStart)
  let fenceLineIndex = 0
  const proseSpans = findSecretSpans(prompt).filter(({ start }) => {
    while ((fenceLines[fenceLineIndex]?.end ?? Infinity) <= start) fenceLineIndex++
    return start < (fenceLines[fenceLineIndex]?.start ?? Infinity)
  })
  const spans = mergeSpans([...findSecretSpans(prompt, ruleEnd), ...proseSpans, ...lineSpans])
  return {
    inRule: spans.filter(({ start }) => start < ruleEnd),
    belowRule: spans.filter(({ start }) => start >= ruleEnd),
  }
}

export function hasPromptSecret(prompt: string, prefixes: readonly string[]): boolean {
  const { inRule, belowRule } = findPromptSecrets(prompt, prefixes)
  return inRule.length + belowRule.length > 0
}
