import { CodeRegions } from '../../core/markdown/code-regions.ts'
import { splitIntoSegments } from '../../core/snippets/compose.ts'
import { ARGUMENTS_PLACEHOLDER } from '../../core/snippets/placeholders.ts'
import { createMessage } from '../../i18n/message.ts'
import { countPositionalArguments, declarePositionalArguments } from './positional-arguments.ts'
import { createMarkdownReader } from './prompt-file.ts'
import { MessageSet } from './reader.ts'
import { isProgramFieldReference } from './shell.ts'
import { VarDeclarations } from './var-declarations.ts'

/** Codex preserves `$$` and substitutes nothing directly after it. `$100` and `$1.50` are currency amounts. */
const DOLLAR_VARIABLE = /\${2,}|\$(?:([A-Z][A-Z\d_]*)|([1-9])(?!\w|[.,]\d))/g
/** Matches `FILE=<path>` in an argument hint. Square brackets mark the variable as optional. */
const HINTED_VARIABLE = /(\[?)\b([A-Z][A-Z\d_]*)=/g

export const readCodexPrompts = createMarkdownReader(({ getRawValue, body }) => {
  const [vars, changes] = [new VarDeclarations(), new MessageSet()]
  const hint = getRawValue('argument-hint') || getRawValue('argument_hint')
  const optionalByName = new Map(
    Array.from(hint.matchAll(HINTED_VARIABLE), ([, bracket, name]) => [name, bracket === '[']),
  )
  const codeRegions = new CodeRegions(body)
  const allMatches = Array.from(body.matchAll(DOLLAR_VARIABLE))
  const codeOffsets = new Set(allMatches.map(({ index }) => index).filter((index) => codeRegions.containsOffset(index)))
  const matches = allMatches.filter(
    ({ 2: digit, index }) => !(digit && codeOffsets.has(index) && isProgramFieldReference(body, index)),
  )
  const matchOffsets = new Set(matches.map(({ index }) => index))
  const namesInText = new Set(matches.flatMap(({ 1: name, index }) => (codeOffsets.has(index) ? [] : name)))
  const references = matches.flatMap(({ 2: digit, index: offset }) =>
    digit ? { index: Number(digit) - 1, offset } : [],
  )
  const argumentCount = countPositionalArguments(body, references)
  const positional = declarePositionalArguments(
    Array.from({ length: argumentCount }, (_, index) => `arg${index + 1}`),
    new Set(references.map(({ index }) => index)),
    matches.some(([, name]) => name === 'ARGUMENTS'),
    changes,
  )
  for (const snippetVar of positional.vars) vars.declareExact(snippetVar)

  const segments = splitIntoSegments(body, DOLLAR_VARIABLE, ({ 0: rawText, 1: name, 2: digit, index }) => {
    if (name === 'ARGUMENTS') return { placeholder: ARGUMENTS_PLACEHOLDER }
    if (digit && matchOffsets.has(index) && Number(digit) <= argumentCount) return { placeholder: `arg${digit}` }
    // A name that occurs only in code, such as `$HOME`, is a shell variable.
    if (name && (namesInText.has(name) || optionalByName.has(name))) {
      vars.declareExact({ name, ...(optionalByName.get(name) && { optional: true }) })
      return { placeholder: name }
    }
    if (name ?? digit)
      changes.add(
        createMessage(codeOffsets.has(index) ? 'import.dollar-in-code' : 'import.dollar-as-text', {
          written: rawText,
        }),
      )
    return rawText
  })
  return { body: [...segments, ...positional.segments], vars: vars.all, changes }
}, [])
