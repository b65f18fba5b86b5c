import { splitIntoSegments } from '../../core/snippets/compose.ts'
import { ARGUMENTS_PLACEHOLDER } from '../../core/snippets/placeholders.ts'
import { createMarkdownReader } from './prompt-file.ts'
import { MessageSet } from './reader.ts'
import { createMentionAttachments } from './references.ts'
import { VarDeclarations } from './var-declarations.ts'

/** Cursor commands are plain Markdown, but many use `$ARGUMENTS` for the text after the command. */
export const readCursorCommands = createMarkdownReader(
  ({ body }, permissions) => {
    const [vars, changes] = [new VarDeclarations(), new MessageSet()]
    const segments = splitIntoSegments(body, /\$ARGUMENTS\b/g, () => ({ placeholder: ARGUMENTS_PLACEHOLDER }))
    return {
      body: [...segments, ...createMentionAttachments(body, permissions, vars, changes)],
      vars: vars.all,
      changes,
    }
  },
  ['allowed-tools', 'model'],
)
