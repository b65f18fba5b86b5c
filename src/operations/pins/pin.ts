import z from '@deepseek-ai/schemastery'
import { LiveValues } from '../../core/snippets/live.ts'
import { stripTagPrefix, normalizeTag, getCallTag } from '../../core/tags.ts'
import { truncateText, toSingleLine } from '../../core/text.ts'
import { normalizeRuleText } from '../../formats/rules/rule-text.ts'
import { StenoError } from '../../i18n/error.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import type { SessionPin } from '../../store/state/sessions.ts'
import type { Operation } from '../operation.ts'
import type { RequestContext } from '../request-context.ts'
import { assertNoSecret } from '../secrets.ts'
import { requireSession } from '../sessions/switches.ts'
import { describeMissingTag } from '../snippets/lookup.ts'
import type { Workspace } from '../workspace.ts'
import { validatePinnedSnippet } from './snippet.ts'

const MAX_PINS = 20

const createPinLimitError = (): StenoError =>
  new StenoError('refused', createMessage('pin.too-many', { max: MAX_PINS }))

const splitWords = (input: string): string[] => input.match(/[^\s,，、]+/g) ?? []

export interface ListedPin extends SessionPin {
  /** The reason that the pin is inactive. */
  inactiveReason?: LocalizedMessage | undefined
}

const readPins = ({ runtime }: Workspace, context: RequestContext): SessionPin[] =>
  runtime.sessions.read(requireSession(context).owner).pins

/** Adds `newPins`, replacing pins of the same name. Throws if the total exceeds `MAX_PINS`. */
function addPins({ runtime }: Workspace, newPins: SessionPin[], context: RequestContext): Promise<void> {
  return runtime.sessions.update(requireSession(context).owner, (record) => {
    const pins = [...new Map([...record.pins, ...newPins].map((pin) => [pin.name, pin])).values()]
    if (pins.length > MAX_PINS) throw createPinLimitError()
    return { pins }
  })
}

export async function pinRule(workspace: Workspace, rule: string, context: RequestContext): Promise<void> {
  const text = normalizeRuleText(rule)
  assertNoSecret([text], context)
  await addPins(workspace, [{ kind: 'rule', name: text, text }], context)
}

/** Returns the canonical pin name for `tag`, which may be an alias. */
function getPinName({ catalog }: Workspace, tag: string): string {
  const entry = catalog.tags.get(normalizeTag(tag))
  const isTagActive = entry && catalog.tags.get(normalizeTag(entry.tag)) === entry
  return `#${isTagActive ? entry.tag : tag}`
}

/** Splits `input` into tag invocations, each with the arguments that it would consume in a prompt. */
function parseInvocations({ catalog, engine }: Workspace, input: string): string[] {
  const words = splitWords(input).map(stripTagPrefix)
  if (words.length > 0 && words.every((word) => catalog.tags.get(normalizeTag(word)))) return words
  const invocations: string[] = []
  let remainingInput = input
  do {
    const tagText = `#${stripTagPrefix(remainingInput)}`
    const { edits } = engine.traceExpansion(tagText, undefined, new LiveValues())
    const end = edits.find((edit) => edit.start === 0 && edit.end > 0)?.end ?? tagText.length
    if (invocations.push(tagText.slice(1, end)) > MAX_PINS) throw createPinLimitError()
    remainingInput = tagText.slice(end).replace(/^[\s,，、.。]+/, '')
  } while (remainingInput !== '')
  return invocations
}

/** Pins the snippets in `text`: one or more tags with optional arguments. */
export const pinSnippets: Operation<{ text: string }, SessionPin[]> = {
  input: z.object({ text: z.string().max(10_000).required() }),
  readsSnippets: true,
  async run(workspace, input, context) {
    const pins = parseInvocations(workspace, input.text).map((invocation): SessionPin => {
      const tag = getCallTag(invocation)
      if (!workspace.catalog.tags.get(normalizeTag(tag)))
        throw new StenoError('not-found', describeMissingTag(workspace, tag))
      const reason = validatePinnedSnippet(workspace, `#${invocation}`)
      if (reason) throw new StenoError('refused', reason)
      return { kind: 'snippet', name: getPinName(workspace, tag), text: `#${invocation}` }
    })
    await addPins(workspace, pins, context)
    return pins
  },
}

export const listPins: Operation<object, ListedPin[]> = {
  input: z.object({}),
  run: (workspace, _, context) => listPinsWithStatus(workspace, context),
}

export function listPinsWithStatus(workspace: Workspace, context: RequestContext): ListedPin[] {
  return readPins(workspace, context).map((pin) =>
    pin.kind === 'rule' ? pin : { ...pin, inactiveReason: validatePinnedSnippet(workspace, pin.text) },
  )
}

/** Resolves `input` to one pin by name or full text, or to several by tag or 1-based index. */
function findPins(workspace: Workspace, pins: SessionPin[], input: string): SessionPin[] {
  const exactMatch = pins.find(({ name, text }) => name === input || stripTagPrefix(text) === stripTagPrefix(input))
  if (exactMatch) return [exactMatch]
  const matches = splitWords(input.replace(/[(（][^()（）]*[)）]/g, ' ')).map((word) => {
    const name = normalizeTag(getPinName(workspace, stripTagPrefix(word)))
    const match = pins.find((candidate, index) => word === String(index + 1) || normalizeTag(candidate.name) === name)
    if (!match)
      throw new StenoError('not-found', createMessage('pin.not-pinned', { name: truncateText(toSingleLine(word), 70) }))
    return match
  })
  return [...new Set(matches)]
}

/** Removes the pins that match `name`, or all pins if it is omitted. */
export const removePins: Operation<{ name?: string }, SessionPin[]> = {
  input: z.object({ name: z.string() }),
  async run(workspace, { name }, context) {
    const pins = readPins(workspace, context)
    if (pins.length === 0) throw new StenoError('not-found', createMessage('pin.none'))
    const removedPins = name === undefined ? pins : findPins(workspace, pins, name)
    await workspace.runtime.sessions.update(requireSession(context).owner, (record) => ({
      pins: record.pins.filter((pin) => removedPins.every((removedPin) => removedPin.name !== pin.name)),
    }))
    return removedPins
  },
}
