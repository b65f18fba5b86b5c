import { type BodySegment, type SectionMarker, splitIntoSegments } from '../../core/snippets/compose.ts'
import type { CommandSlot } from './shell.ts'

// oxlint-disable-next-line no-control-regex
const TOKEN = /\0(\d+)\0/g

export const isSectionMarker = (segment: BodySegment | undefined): segment is SectionMarker =>
  typeof segment === 'object' && 'section' in segment

/** Encodes placeholders and section markers as tokens in a string, so that text-based parsers can process a template. */
export class SegmentCodec {
  private readonly segments: BodySegment[] = []

  encode(segments: readonly BodySegment[]): string {
    const createToken = (segment: BodySegment): string => `\0${this.segments.push(segment) - 1}\0`
    return segments
      .map((segment) => (typeof segment === 'string' ? segment.replaceAll('\0', createToken) : createToken(segment)))
      .join('')
  }

  decode(text: string): BodySegment[] {
    return splitIntoSegments(text, TOKEN, ([, index]) => this.segments[Number(index)] ?? '').filter(
      (segment) => segment !== '',
    )
  }

  /** Replaces each token in `text` with braces, which end a path. */
  maskTokens(text: string): string {
    return text.replace(TOKEN, '{}')
  }

  /** Returns the placeholders in `command`, or `undefined` if it has any other token. */
  listCommandSlots(command: string): CommandSlot[] | undefined {
    const slots: CommandSlot[] = []
    for (const { 0: token, 1: index, index: start } of command.matchAll(TOKEN)) {
      const segment = this.segments[Number(index)]
      if (typeof segment !== 'object' || !('placeholder' in segment)) return undefined
      slots.push({ start, end: start + token.length, name: segment.placeholder })
    }
    return slots
  }
}
