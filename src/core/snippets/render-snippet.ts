import type { PassContext } from './pass-context.ts'
import type { ParsedTemplate } from './templates.ts'
import type { TagToken } from './tokens.ts'
import type { ArgumentScope } from './value-resolver.ts'

/**
 * Returns the rendered body of `token.snippet`, and adds its blocks to `pass.messageBlocks`. Returns `undefined` if its
 * size, minus `replacedChars`, exceeds the remainder of `maxExpandedChars`.
 */
export function renderSnippet(
  pass: PassContext,
  token: TagToken,
  scope: ArgumentScope,
  replacedChars: number,
): string | undefined {
  const { snippet } = token
  const template = pass.engine.templates.getTemplate(snippet)
  const blocks = !scope && pass.snippetsWithAddedBlocks?.has(snippet) ? [] : template.blocks
  let size = estimateSize(pass, template, scope) - replacedChars
  for (const block of blocks) size += estimateSize(pass, block, scope)
  if (!pass.recorder.tryReserveChars(size, token)) return undefined
  pass.recorder.recordExpandedTag(token.name)
  if (template.isPlain) return template.text

  if (!scope && blocks.length > 0) (pass.snippetsWithAddedBlocks ??= new Set()).add(snippet)
  pass.includeStack.push(snippet)
  for (const blockTemplate of blocks) {
    // The block is added before it is rendered, so that it precedes the blocks of its includes.
    const block = { side: blockTemplate.side, text: '' }
    pass.messageBlocks.push(block)
    block.text = pass.renderTemplate(blockTemplate, scope)
  }
  const text = pass.renderTemplate(template, scope)
  pass.includeStack.pop()
  return text
}

/** Returns an upper bound for the length of the template with its static values filled in. */
function estimateSize(pass: PassContext, { text, tokens }: ParsedTemplate, scope: ArgumentScope): number {
  let size = text.length
  for (const token of tokens) {
    if (token.kind !== 'placeholder') continue
    const value = pass.resolver.getStaticValue(token, scope)
    if (value !== undefined) size += Math.max(0, value.length - (token.end - token.start))
  }
  return size
}
