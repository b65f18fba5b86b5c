import { basename, extname } from 'node:path'
import { CodeRegions } from '../../core/markdown/code-regions.ts'
import { type BodySegment, type SectionMarker, splitIntoSegments } from '../../core/snippets/compose.ts'
import { truncateText } from '../../core/text.ts'
import { createMessage } from '../../i18n/message.ts'
import { splitTagNames } from '../libraries/entry.ts'
import { resolveAlias } from '../yaml/tree.ts'
import { type MarkdownDocument, splitFrontMatter } from './front-matter.ts'
import { convertHandlebars } from './handlebars.ts'
import { readFields } from './opencode-fields.ts'
import { type ImportPermissions, MessageSet, readExternalFiles, type ExternalReader } from './reader.ts'
import { createMentionAttachments, findInlineCommands, type InlineCommand } from './references.ts'
import { isolateSectionMarkers, trimSegments } from './section-layout.ts'
import { isSectionMarker, SegmentCodec } from './segment-codec.ts'
import { convertInterleaved } from './segments.ts'
import { substituteEnvironmentVariables } from './shell.ts'
import { VarDeclarations, deriveVarName } from './var-declarations.ts'

const BLOCK = /<(prepend|append|inject)>([^]*?)(?:<\/\1>|$)/gi
const SKILL = String.raw`\s{0,9}["']?([\w-]{1,100})["']?\s{0,9}`
/** Matches one `key=value` of an include, except a list or a string with escapes. */
const PRESET = /([A-Za-z]\w{0,63}) ?= ?(?:"([^"\\{}\n]{1,500})"|([\w.-]{1,100}))/g
const PRESET_LIST = String.raw`\((?: ?${PRESET.source} ?(?:,|(?=\)))){1,100}\)`
/** Matches the three skill syntaxes, or an include. A `#name` that resolves to no snippet remains literal text. */
const REFERENCE = new RegExp(
  String.raw`#skill\(${SKILL}\)|<skill>${SKILL}</skill>|<skill\s{1,9}name=${SKILL}/>|#([\w-]+|\p{L}[\p{L}\p{M}\p{N}_-]*)(${PRESET_LIST})?`,
  'giu',
)
const SKILL_HELPER = /(?<!\\)\{\{[~ ]{0,9}skill +["']/

type SnippetTexts = Record<'prepend' | 'body' | 'append', string>

/** Converts the presets of `#review(count=3)` to defaults, so that the including snippet's arguments override them. */
function convertPresets(presets: string): BodySegment[] {
  return splitIntoSegments(presets, PRESET, ([, name = '', quotedValue, bareValue]) => {
    const quote = quotedValue ? '"' : ''
    return [`${name}=${quote}`, { placeholder: name, fallback: quotedValue ?? bareValue }, quote]
  })
}

/** Converts one snippet file. Its intermediate texts hold the tokens of `codec`. */
class OpencodeSnippetConverter {
  readonly changes = new MessageSet()
  readonly vars: VarDeclarations
  private readonly codec = new SegmentCodec()
  private readonly permissions: ImportPermissions

  constructor(body: string, permissions: ImportPermissions) {
    this.vars = new VarDeclarations(body)
    this.permissions = permissions
  }

  /** Splits the body into its blocks. It is a Handlebars template only if it has `fields:` or uses the skill helper. */
  readTexts({ getRawValue, getNode, body }: MarkdownDocument): SnippetTexts {
    const hasFields = getRawValue('fields') !== ''
    if (hasFields || SKILL_HELPER.test(body)) {
      const node = getNode('fields')
      const changes = new MessageSet()
      const fields = readFields(node, changes)
      const isValid = !hasFields || (node && resolveAlias(node).kind === 'map')
      const segments = isValid && convertHandlebars(body, fields, changes)
      const texts = segments && this.splitBlocks(segments)
      if (texts) {
        for (const { snippetVar } of fields.values()) this.vars.declareExact(snippetVar)
        for (const change of changes) this.changes.add(change)
        return texts
      }
      this.changes.add(createMessage(isValid ? 'import.bad-template' : 'import.bad-fields'))
    }
    return this.splitBlocks([body]) ?? { prepend: '', body, append: '' }
  }

  /** A block inside a section gets that section too. Returns `undefined` if a block and a section overlap. */
  private splitBlocks(segments: readonly BodySegment[]): SnippetTexts | undefined {
    const { codec } = this
    const text = codec.encode(segments)
    const blocks = { prepend: [] as string[], append: [] as string[] }
    const openMarkers: SectionMarker[] = []
    let offset = 0
    for (const { 0: rawText, 1: kind = '', 2: content = '', index } of text.matchAll(BLOCK)) {
      for (const marker of codec.decode(text.slice(offset, index)).filter(isSectionMarker))
        if (marker.sign === '/') openMarkers.pop()
        else openMarkers.push(marker)
      offset = index + rawText.length
      const blockSegments = trimSegments(codec.decode(content))
      let depth = 0
      for (const { sign } of codec.decode(content).filter(isSectionMarker))
        if ((depth += sign === '/' ? -1 : 1) < 0) return undefined
      if (depth > 0) return undefined
      const closers = openMarkers.toReversed().map(({ section }): SectionMarker => ({ section, sign: '/' }))
      blocks[kind.toLowerCase() === 'prepend' ? 'prepend' : 'append'].push(
        codec.encode([...openMarkers, ...blockSegments, ...closers]),
      )
    }
    return {
      prepend: blocks.prepend.join('\n\n'),
      body: codec.encode(trimSegments(codec.decode(text.replace(BLOCK, '')))),
      append: blocks.append.join('\n\n'),
    }
  }

  convertText(encodedText: string): BodySegment[] {
    const { codec, permissions, vars, changes } = this
    const text = codec.encode(isolateSectionMarkers(codec.decode(encodedText)))
    const codeRegions = new CodeRegions(text)
    const convertReferences = (start: number, end?: number): BodySegment[] =>
      splitIntoSegments(text.slice(start, end), REFERENCE, (match) =>
        this.convertReference(match, codeRegions.containsOffset(start + match.index)),
      ).flatMap((segment) => (typeof segment === 'string' ? codec.decode(segment) : segment))
    const commands = findInlineCommands(text, 'echo')
    if (!permissions.commands && commands.length > 0) changes.add(createMessage('import.shell-as-text'))
    const segments = convertInterleaved(
      permissions.commands ? commands : [],
      convertReferences,
      (command) => this.convertCommand(command) ?? convertReferences(command.start, command.end),
    )
    return [...segments, ...createMentionAttachments(codec.maskTokens(text), permissions, vars, changes)]
  }

  private convertReference(match: RegExpExecArray, isInCode: boolean): BodySegment[] {
    const [rawText, callSkillName, elementSkillName, attributeSkillName, include = '', presets = ''] = match
    const skill = callSkillName ?? elementSkillName ?? attributeSkillName
    if (skill === undefined)
      return [{ include, raw: `#${include}` }, ...(isInCode ? [presets] : convertPresets(presets))]
    if (isInCode) return [rawText]
    this.changes.add(createMessage('import.skill', { skill }))
    const name = `skill_${deriveVarName(skill.replaceAll('-', ' '), 4)}`
    return [{ placeholder: this.vars.declareUnique({ name, skill }) }]
  }

  /** Returns `undefined` if the fields in `command` cannot be passed as environment variables. */
  private convertCommand({ command, echoesCommand }: InlineCommand): BodySegment[] | undefined {
    const { codec } = this
    const slots = codec.listCommandSlots(command)
    const run = slots && substituteEnvironmentVariables(command, slots, true)
    if (run === undefined) {
      this.changes.add(createMessage('import.command-value', { command: truncateText(codec.maskTokens(command), 70) }))
      return undefined
    }
    return [
      ...(echoesCommand ? codec.decode(`$ ${command}\n`) : []),
      { placeholder: this.vars.declareSequentialCommand(deriveVarName(run, 2), run) },
    ]
  }
}

export const readOpencodeSnippets: ExternalReader = (files, permissions) =>
  readExternalFiles(files, ({ file, text }, { snippets }) => {
    const markdown = splitFrontMatter(text)
    const { getValues, getRawValue } = markdown
    const converter = new OpencodeSnippetConverter(markdown.body, permissions)
    const { changes } = converter
    const { prepend, body, append } = converter.readTexts(markdown)
    if (/<inject>/i.test(markdown.body)) changes.add(createMessage('import.inject'))
    if (!/^(?:|false)$/.test(getRawValue('autoexpand')))
      changes.add(createMessage('import.dropped-settings', { keys: ['autoexpand'] }))
    const aliases = getValues(getRawValue('aliases') === '' ? 'alias' : 'aliases')
    snippets.push({
      file,
      names: [basename(file, extname(file)), ...aliases.flatMap(splitTagNames)],
      description: getValues('description').join(', '),
      prepend: converter.convertText(prepend),
      body: converter.convertText(body),
      append: converter.convertText(append),
      vars: converter.vars.all,
      changes,
    })
  })
