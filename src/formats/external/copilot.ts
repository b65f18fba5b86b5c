import { CodeRegions } from '../../core/markdown/code-regions.ts'
import { splitIntoSegments } from '../../core/snippets/compose.ts'
import { createMessage } from '../../i18n/message.ts'
import { createDeclaredNameDeriver, createMarkdownReader } from './prompt-file.ts'
import { MessageSet } from './reader.ts'
import { VarDeclarations, toPlaceholderName } from './var-declarations.ts'

const VARIABLE = /\$\{(?:input[:：] ?([^{}:：|\n]{1,60})(?:[:：|]([^{}\n]{0,500}))?|(\w{1,40}))\}/g
const BUILT_INS = new Map([
  ['workspaceFolder', 'project.path'],
  ['workspaceFolderBasename', 'project.name'],
])
const EDITOR_VARIABLE = /^(?:selection|selectedText|relativeFile|file(?:Basename(?:NoExtension)?|Dirname)?)$/
/** Matches a reference to a tool or file that VS Code would attach to the request. */
const REFERENCE = /#(?:tool|file):[^\s`,;)]{1,200}|(?<=\]\()\.{1,2}\/[^\s()]{1,200}(?=\))/g

/** `name:` is the slash command in VS Code. */
export const deriveCopilotPromptName = createDeclaredNameDeriver(/^[\p{L}\p{N}_.-]+$/u)

export const readCopilotPrompts = createMarkdownReader(
  ({ body }) => {
    const [vars, changes] = [new VarDeclarations(), new MessageSet()]
    const codeRegions = new CodeRegions(body)
    // Any occurrence of an input variable may carry its hint.
    const hints = new Map(
      Array.from(body.matchAll(VARIABLE))
        .filter(([, , hint]) => hint?.trim())
        .map(([, input, hint]) => [input, hint?.trim()] as const)
        .toReversed(),
    )
    const segments = splitIntoSegments(body, VARIABLE, ({ 0: rawText, 1: input, 3: variable = '', index }) => {
      const builtIn = BUILT_INS.get(variable)
      if (builtIn) return { placeholder: builtIn }
      // In a code fence, `${file}` is more likely a script variable.
      if (input === undefined && codeRegions.findFenceAt(index) && !variable.startsWith('select')) return rawText
      if (input === undefined && !EDITOR_VARIABLE.test(variable)) return rawText
      const name = toPlaceholderName(input ?? variable)
      const description = hints.get(input)
      if (input === undefined) changes.add(createMessage('import.editor-variable', { written: rawText, name }))
      vars.declareExact({ name, ...(description && { description }) })
      return { placeholder: name }
    })
    const referenceCodeRegions = new CodeRegions(body)
    const references = Array.from(body.matchAll(REFERENCE)).flatMap(({ 0: text, index }) =>
      referenceCodeRegions.containsOffset(index) ? [] : text,
    )
    if (references.length > 0)
      changes.add(createMessage('import.editor-references', { references: [...new Set(references)] }))
    // Copilot's inputs have no order, so the words of a sentence are not distributed over them.
    const inputs = vars.all
    if (inputs.length > 1) for (const input of inputs) input.trailing = 'whole'
    return { body: segments, vars: inputs, changes }
  },
  ['agent', 'mode', 'model', 'tools'],
  deriveCopilotPromptName,
)
