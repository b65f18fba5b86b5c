// Converts the Handlebars body of an opencode-snippets file to placeholders and sections.
import type { BodySegment, SectionMarker } from '../../core/snippets/compose.ts'
import { SECTION_COMPARISON } from '../../core/snippets/sections.ts'
import { truncateText } from '../../core/text.ts'
import { createMessage } from '../../i18n/message.ts'
import { HANDLEBARS_PARSER, lazy } from '../../lazy.ts'
import { FIELD_NAME, type OpencodeField, readField } from './opencode-fields.ts'
import type { MessageSet } from './reader.ts'

type Expression =
  | hbs.AST.PathExpression
  | hbs.AST.SubExpression
  | hbs.AST.StringLiteral
  | hbs.AST.NumberLiteral
  | hbs.AST.BooleanLiteral
type Statement =
  | hbs.AST.ContentStatement
  | hbs.AST.CommentStatement
  | hbs.AST.MustacheStatement
  | hbs.AST.BlockStatement
type Condition = Omit<SectionMarker, 'sign'>

const COMPARISON = new RegExp(`^(?:${SECTION_COMPARISON})$`)

// The library types a node by its base interface, which does not narrow on `type`.
const isExpression = <T extends Expression['type']>(
  node: hbs.AST.Node | undefined,
  type: T,
): node is Extract<Expression, { type: T }> => node?.type === type
const isStatement = <T extends Statement['type']>(
  node: hbs.AST.Node,
  type: T,
): node is Extract<Statement, { type: T }> => node.type === type

const getPathName = (node: hbs.AST.Node | undefined): string =>
  isExpression(node, 'PathExpression') ? node.original : ''

function getLiteralText(node: hbs.AST.Node | undefined): string | undefined {
  return isExpression(node, 'StringLiteral') || isExpression(node, 'NumberLiteral') ? String(node.value) : undefined
}

/** Returns a section with `thenSegments`, followed by its inverse with `elseSegments`. An empty branch is omitted. */
function createBranches(condition: Condition, thenSegments: BodySegment[], elseSegments: BodySegment[]): BodySegment[] {
  const createSection = (sign: '#' | '^', segments: BodySegment[]): BodySegment[] =>
    segments.length > 0 ? [{ ...condition, sign }, ...segments, { section: condition.section, sign: '/' }] : []
  return [...createSection('#', thenSegments), ...createSection('^', elseSegments)]
}

class HandlebarsConverter {
  private readonly source: string
  private readonly lineOffsets: number[]
  private readonly fields: Map<string, OpencodeField>
  private readonly changes: MessageSet

  constructor(source: string, fields: Map<string, OpencodeField>, changes: MessageSet) {
    this.source = source
    this.lineOffsets = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)]
    this.fields = fields
    this.changes = changes
  }

  /** `item` is the field that `{{this}}` denotes inside `{{#each}}`. */
  convertProgram(program: hbs.AST.Program | undefined, item?: string): BodySegment[] {
    return (program?.body ?? []).flatMap((node) => {
      if (isStatement(node, 'CommentStatement')) return []
      if (isStatement(node, 'ContentStatement')) return node.value || []
      if (isStatement(node, 'MustacheStatement')) return this.convertMustache(node, item) ?? this.keepAsText(node)
      return (isStatement(node, 'BlockStatement') && this.convertBlock(node, item)) || this.keepAsText(node)
    })
  }

  private keepAsText({ loc: { start, end } }: hbs.AST.Node): string {
    const getOffset = ({ line, column }: hbs.AST.Position): number => (this.lineOffsets[line - 1] ?? 0) + column
    const text = this.source.slice(getOffset(start), getOffset(end))
    this.changes.add(createMessage('import.template-as-text', { expression: truncateText(text, 70) }))
    return text
  }

  /** A name that `fields:` lacks is declared as optional: it is empty, unless an including snippet supplies it. */
  private resolveField(node: hbs.AST.Node | undefined, item: string | undefined): OpencodeField | undefined {
    const path = getPathName(node)
    const name = path === 'this' || path === '.' ? (item ?? '') : path.replace(/^(?:\.\.\/|@root\.|this\.)/, '')
    if (FIELD_NAME.test(name) && !this.fields.has(name)) this.fields.set(name, readField(name, undefined, this.changes))
    return this.fields.get(name)
  }

  private convertCondition(node: hbs.AST.Node | undefined, item: string | undefined): Condition | undefined {
    if (!isExpression(node, 'SubExpression')) {
      const field = this.resolveField(node, item)
      // The number 0 is false in Handlebars, but is not empty.
      return field && { section: field.snippetVar.name, comparison: field.type === 'number' ? '>0' : undefined }
    }
    const helper = getPathName(node.path)
    if ((helper !== 'eq' && helper !== 'gt') || node.params.length !== 2) return undefined
    const isReversed = helper === 'eq' && !isExpression(node.params[0], 'PathExpression')
    const [subject, operand] = isReversed ? node.params.toReversed() : node.params
    const field = this.resolveField(subject, item)
    if (helper === 'eq' && field?.type === 'checkbox' && isExpression(operand, 'BooleanLiteral') && operand.value)
      return { section: field.snippetVar.name }
    const operandText = getLiteralText(operand)
    const comparison = `${helper === 'eq' ? '=' : '>'}${operandText}`
    return field && operandText !== undefined && COMPARISON.test(comparison)
      ? { section: field.snippetVar.name, comparison }
      : undefined
  }

  private convertMustache(
    { path, params }: hbs.AST.MustacheStatement,
    item: string | undefined,
  ): BodySegment[] | undefined {
    const helper = params.length > 0 ? getPathName(path) : undefined
    const [skill, singular, plural] = params.map(getLiteralText)
    // The reader converts this syntax to a `skill` var.
    if (helper === 'skill') return /^[\w-]{1,100}$/.test(skill ?? '') ? [`<skill>${skill}</skill>`] : undefined
    if (helper !== undefined && helper !== 'plural') return undefined
    const field = this.resolveField(params[0] ?? path, item)
    if (!field) return undefined
    const { name } = field.snippetVar
    if (helper === undefined)
      return field.type === 'checkbox' ? createBranches({ section: name }, ['yes'], ['no']) : [{ placeholder: name }]
    if (singular === undefined || plural === undefined) return undefined
    return createBranches({ section: name, comparison: '=1' }, [singular], [plural])
  }

  private convertBlock(block: hbs.AST.BlockStatement, item: string | undefined): BodySegment[] | undefined {
    const { path, params, program, inverse } = block
    const helper = getPathName(path)
    if (params.length !== 1 || program?.blockParams || !['if', 'unless', 'each'].includes(helper)) return undefined
    const condition = this.convertCondition(params[0], item)
    if (!condition) return undefined
    if (helper === 'each') this.changes.add(createMessage('import.template-loop', { name: condition.section }))
    const mainSegments = this.convertProgram(program, helper === 'each' ? condition.section : item)
    const inverseSegments = this.convertProgram(inverse, item)
    return helper === 'unless'
      ? createBranches(condition, inverseSegments, mainSegments)
      : createBranches(condition, mainSegments, inverseSegments)
  }
}

/** Converts the template `source`, or returns `undefined` if it is invalid. Undeclared names are added to `fields`. */
export function convertHandlebars(
  source: string,
  fields: Map<string, OpencodeField>,
  changes: MessageSet,
): BodySegment[] | undefined {
  const { parse } = lazy(HANDLEBARS_PARSER)
  try {
    return new HandlebarsConverter(source, fields, changes).convertProgram(parse(source))
  } catch (error) {
    // The parser throws a plain `Error` for a syntax error. Excessive nesting causes a `RangeError`.
    if (error instanceof Error && !(error instanceof TypeError)) return undefined
    throw error
  }
}
