import { toSingleLine, truncateText } from '../../core/text.ts'
import { diffLines } from '../../formats/history/line-diff.ts'
import { type Language, type LocalizedMessage, createMessage } from '../../i18n/message.ts'
import { renderMessage } from '../../i18n/render.ts'
import type { ConfiguredSource } from '../../store/sources/configured-sources.ts'
import { escapeInvisibleCharacters } from '../live/labels.ts'
import type { Workspace } from '../workspace.ts'
import { type LoadedCheckout, PACK_CATEGORIES, type PackItem, type ShadowedName } from './contents.ts'

const CHANGE_MARKERS = { added: '+', changed: '~', removed: '-' } as const
const CHANGE_TYPES = ['added', 'changed', 'removed'] as const
type ChangeType = (typeof CHANGE_TYPES)[number]

/** The text diff of one item. Its invisible characters are escaped. */
export interface ItemDiff {
  name: string
  type: ChangeType
  /** The marker of `type` and the item's label. Empty if it has no label. */
  heading: string
  /** Each line starts with `+`, `-` or a space. A line `…` separates two hunks. */
  lines: string[]
  /** The user's names that the item would shadow. */
  shadows: ShadowedName[]
}

/** The changes in one category, and the names of its items by change type. */
export interface CategoryChanges extends Record<ChangeType, string[]> {
  category: string
  heading: LocalizedMessage
  diffs: ItemDiff[]
}

/** One element for each of `PACK_CATEGORIES`. */
export type PackChanges = CategoryChanges[]

/** Limits per change type: `MAX_NAMES` names in one row, and `MAX_ROWS` rows of rules or commands. */
const MAX_NAMES = 8
const MAX_ROWS = 3
const MAX_CARD_LINES = 300
const MAX_CARD_CHARS = 20_000
const MAX_CARD_HEADER_CHARS = 2000

/** Merges the items that have the same name, in order. */
function indexItems(items: readonly PackItem[]): Map<string, PackItem> {
  return new Map(
    Array.from(
      Map.groupBy(items, ({ name }) => name),
      ([name, group]) => [
        name,
        {
          name,
          label: group[0]?.label ?? '',
          lines: group.flatMap(({ lines }) => lines),
          claimedNames: group.flatMap(({ claimedNames = [] }) => claimedNames),
        },
      ],
    ),
  )
}

/** Replaces the checkout's path in `items`. It differs for each commit, and a plugin's commands contain it. */
function maskCheckoutPath(items: readonly PackItem[], { directory }: LoadedCheckout): PackItem[] {
  const maskText = (text: string): string => text.replaceAll(directory, '<pack>')
  return items.map((item) => ({ ...item, name: maskText(item.name), lines: item.lines.map(maskText) }))
}

function compareItems(oldItems: readonly PackItem[], newItems: readonly PackItem[]) {
  const [before, after] = [indexItems(oldItems), indexItems(newItems)]
  const isChanged = ({ name, lines }: PackItem): boolean =>
    before.has(name) && before.get(name)?.lines.join('\n') !== lines.join('\n')
  return {
    before,
    after,
    added: [...after.values()].filter(({ name }) => !before.has(name)),
    changed: [...after.values()].filter(isChanged),
    removed: [...before.values()].filter(({ name }) => !after.has(name)),
  }
}

/**
 * Returns the changes of `pack` from the checkout in `oldDirectory` to the one in `newDirectory`. Without
 * `oldDirectory`, every item is added.
 */
export function comparePackCheckouts(
  workspace: Workspace,
  pack: ConfiguredSource,
  oldDirectory: string | undefined,
  newDirectory: string,
): PackChanges {
  const loadCheckout = (directory: string): LoadedCheckout => ({
    directory,
    workspace: workspace.isolateSource(directory, pack.declaredFormat, pack.name),
  })
  const oldCheckout = oldDirectory === undefined ? undefined : loadCheckout(oldDirectory)
  const newCheckout = loadCheckout(newDirectory)
  const compareBy = (listItems: (checkout: LoadedCheckout) => PackItem[]) =>
    compareItems(
      oldCheckout ? maskCheckoutPath(listItems(oldCheckout), oldCheckout) : [],
      maskCheckoutPath(listItems(newCheckout), newCheckout),
    )

  return Object.entries(PACK_CATEGORIES).map(([category, definition]) => {
    const comparison = compareBy(definition.listItems)
    const summary = definition.listSummaryItems ? compareBy(definition.listSummaryItems) : comparison
    const findShadowedName = definition.createShadowLookup?.(workspace, pack)
    const diffs = CHANGE_TYPES.flatMap((type) =>
      comparison[type].map(({ name, label, claimedNames = [] }): ItemDiff => {
        const lines = diffLines(comparison.before.get(name)?.lines, comparison.after.get(name)?.lines)
        const shadows =
          type === 'removed' ? [] : claimedNames.flatMap((claimedName) => findShadowedName?.(claimedName) ?? [])
        return {
          name,
          type,
          heading: label && `${CHANGE_MARKERS[type]} ${toSingleLine(escapeInvisibleCharacters(label))}`,
          lines: lines.map(escapeInvisibleCharacters),
          shadows: [...new Set(shadows)],
        }
      }),
    )
    const listNames = (type: ChangeType): string[] => summary[type].map(({ name }) => name)
    return {
      category,
      heading: definition.heading,
      added: listNames('added'),
      changed: listNames('changed'),
      removed: listNames('removed'),
      diffs,
    }
  })
}

/** Formats every diff of `changes` as plain text, without truncation. `notes` precede them. */
export function formatPackDiffs(
  changes: PackChanges,
  language: Language,
  notes: readonly LocalizedMessage[] = [],
): string[] {
  const renderLine = (message: LocalizedMessage): string => toSingleLine(renderMessage(message, language))
  const formatDiff = ({ heading, lines, shadows }: ItemDiff): string[] => [
    ...(heading === '' ? [] : [`  ${heading}`]),
    ...shadows.map((shadowedName) => `    ! ${renderLine(createMessage('sync.shadows', shadowedName))}`),
    ...lines.map((line) => `    ${line.charAt(0)} ${line.slice(1)}`.trimEnd()),
  ]
  const lines = changes.flatMap(({ heading, diffs }) =>
    diffs.length > 0 ? [renderLine(heading), ...diffs.flatMap(formatDiff)] : [],
  )
  return [...notes.map(renderLine), ...(lines.length > 0 ? lines : [renderLine(createMessage('sync.no-changes'))])]
}

/** Lists the user's names that the items of `changes` would shadow. */
const listShadowedNames = (changes: PackChanges): string[] => [
  ...new Set(changes.flatMap(({ diffs }) => diffs.flatMap(({ shadows }) => shadows.map(({ name }) => name)))),
]

/** Lists the names of the changed items by category. Without `isVerbose`, long lists are truncated. */
export function formatChangeSummary(
  changes: PackChanges,
  { isVerbose, language }: { isVerbose: boolean; language: Language },
): (string | LocalizedMessage)[] {
  let omittedCount = 0
  const lines = changes.flatMap((categoryChanges) => {
    const { category, heading, diffs } = categoryChanges
    const isNameList = diffs.some((diff) => diff.heading !== '')
    const rows = CHANGE_TYPES.flatMap((changeType) => {
      const items = categoryChanges[changeType]
      const visibleItems = isVerbose ? items : items.slice(0, isNameList ? MAX_NAMES : MAX_ROWS)
      omittedCount += items.length - visibleItems.length
      const texts = visibleItems
        .map((text) => toSingleLine(escapeInvisibleCharacters(category === 'snippets' ? `#${text}` : text)))
        .map((text) => (isVerbose ? text : truncateText(text, isNameList ? 40 : 110)))
      const overflowSuffix = items.length > visibleItems.length ? ` … (${items.length})` : ''
      return (isNameList && texts.length > 0 ? [texts.join(', ')] : texts).map(
        (text, index, { length }) =>
          `  ${CHANGE_MARKERS[changeType]} ${text}${index === length - 1 ? overflowSuffix : ''}`,
      )
    })
    const names = listShadowedNames([categoryChanges])
    if (names.length > 0)
      rows.push(`  ! ${toSingleLine(renderMessage(createMessage('sync.shadowed', { names }), language))}`)
    return diffs.length > 0 ? [heading, ...rows] : []
  })
  if (lines.length === 0) return [createMessage('sync.no-changes')]
  return omittedCount > 0 ? [...lines, createMessage('sync.more', { count: omittedCount })] : lines
}

/** Returns the number of leading `lines` that fit on a card. */
function countCardLines(lines: readonly string[]): number {
  let charCount = 0
  const firstOmittedIndex = lines.findIndex(
    (line, index) => index >= MAX_CARD_LINES || (charCount += line.length) > MAX_CARD_CHARS,
  )
  return firstOmittedIndex < 0 ? lines.length : firstOmittedIndex
}

/**
 * Formats `changes` for a confirmation. Diffs that exceed a card also get a summary: a terminal prints it after them,
 * next to the question, and a card shows it before their first lines.
 */
export function formatPackReview(
  changes: PackChanges,
  notes: readonly LocalizedMessage[],
  { language, hasTerminal }: { language: Language; hasTerminal: boolean },
): string[] {
  const lines = formatPackDiffs(changes, language, notes)
  const shownCount = countCardLines(lines)
  if (shownCount === lines.length) return lines
  const renderLine = (line: string | LocalizedMessage): string =>
    truncateText(typeof line === 'string' ? line : toSingleLine(renderMessage(line, language)), MAX_CARD_HEADER_CHARS)
  const summary = [createMessage('sync.summary'), ...formatChangeSummary(changes, { isVerbose: true, language })].map(
    renderLine,
  )
  if (hasTerminal) return [...lines, '', ...summary]
  const names = listShadowedNames(changes)
  const header = [
    createMessage('sync.truncated', { shownCount, lineCount: lines.length }),
    ...(names.length > 0 ? [createMessage('sync.shadowed', { names })] : []),
  ].map(renderLine)
  const summaryCount = countCardLines(summary)
  const shownSummary = summaryCount < summary.length ? [...summary.slice(0, summaryCount), '…'] : summary
  return [...header, '', ...shownSummary, '', ...lines.slice(0, shownCount), '…']
}
