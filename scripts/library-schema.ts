// The JSON Schema of a library file, for editors. Its keys are typed by the parser's, so the two cannot diverge.
import { type VAR_KEYS, VAR_KINDS, DIFF_SCOPES, TRAILING_MODES } from '../src/core/snippets/vars.ts'
import { MAX_TAG_LENGTH } from '../src/core/tags.ts'
import { type ENTRY_KEYS, SNIPPET_TEXT_KEYS } from '../src/formats/libraries/entry.ts'
import type { LIBRARY_KEYS } from '../src/formats/libraries/parse.ts'
import { VAR_LIMITS } from '../src/formats/libraries/read-vars.ts'

/** Steno parses every scalar as a string, regardless of its YAML type. */
const SCALAR_TYPES = ['string', 'number', 'boolean']
const createTextSchema = (description: string) => ({
  description,
  type: [...SCALAR_TYPES, 'array', 'null'],
  items: { type: [...SCALAR_TYPES, 'null'] },
})
// Some editors do not support Unicode properties in patterns, so this one restricts only ASCII characters.
const NAME_SCHEMA = {
  type: 'string',
  maxLength: MAX_TAG_LENGTH + 1,
  pattern: '^#?[^\\x00-\\x40\\x5b-\\x60\\x7b-\\x7f][^\\x00-\\x2c./\\x3a-\\x40\\x5b-\\x5e`\\x7b-\\x7f]*$',
}
const CLOSED_OBJECT_SCHEMA = { type: 'object', patternProperties: { '^(?:x-|<<$)': {} }, additionalProperties: false }

const createVerbatimSchema = (description: string) => ({
  description,
  type: SCALAR_TYPES,
  minLength: 1,
  maxLength: VAR_LIMITS.command,
})

const VAR_PROPERTIES: Record<(typeof VAR_KEYS)[number], object> = {
  run: createVerbatimSchema(
    'A command whose output is the value. It gets the other values as environment variables, such as "$name".',
  ),
  file: createVerbatimSchema(
    "A file whose text is the value. The path starts at the project's root, and can hold {{name}}. '@{{name}}' attaches the file that the value names, and is empty if it names none.",
  ),
  skill: createVerbatimSchema('The name of a dsh skill whose text is the value.'),
  diff: {
    description: 'A git diff: what is staged, everything that is not committed, or the commits of this branch.',
    enum: DIFF_SCOPES,
  },
  base: createVerbatimSchema('For a diff, the branch or commit to compare with. It can hold {{name}}.'),
  exclude: {
    description: 'For a diff, patterns as in .gitignore. The files that match are listed without their text.',
    type: ['string', 'array'],
    maxItems: VAR_LIMITS.patterns,
    items: { type: SCALAR_TYPES },
  },
  choices: {
    description: 'A list of values, or a mapping from a label to a text that expands like a body.',
    type: ['string', 'array', 'object'],
    minItems: 1,
    maxItems: VAR_LIMITS.choices,
    items: { type: [...SCALAR_TYPES, 'object'] },
    additionalProperties: { type: [...SCALAR_TYPES, 'null'] },
  },
  default: { description: 'The value if none is given.', type: [...SCALAR_TYPES, 'null'] },
  optional: { description: 'If true, the value is empty when none is given.', type: 'boolean' },
  trailing: { description: 'How the var takes the text after the tag.', enum: TRAILING_MODES },
  timeout: {
    description: 'How many seconds the command or the diff may take.',
    type: ['number', 'string'],
    exclusiveMinimum: 0,
    maximum: VAR_LIMITS.seconds,
  },
  description: { description: 'Shown where the value is asked for.', type: [...SCALAR_TYPES, 'null'] },
}

const ENTRY_PROPERTIES: Record<(typeof ENTRY_KEYS)[number], object> = {
  tag: { ...NAME_SCHEMA, description: 'What you type after #. A letter, and then letters, digits, _ and -.' },
  aliases: {
    description: 'Other names: a list, or one text with commas.',
    type: ['string', 'array', 'null'],
    items: NAME_SCHEMA,
  },
  description: createTextSchema('Shown in the menu and in lists.'),
  vars: {
    description:
      'Values by name. Each fills {{name}}, and decides the sections {{#name}}…{{/name}} and {{^name}}…{{/name}}.',
    type: ['object', 'null'],
    maxProperties: VAR_LIMITS.vars,
    propertyNames: { maxLength: VAR_LIMITS.name, pattern: '^[^\\x00-\\x2c/\\x3a-\\x40\\x5b-\\x5e`\\x7b-\\x7f]+$|^<<$' },
    patternProperties: { '^<<$': {} },
    additionalProperties: {
      type: ['object', 'null'],
      properties: VAR_PROPERTIES,
      patternProperties: { '^<<$': {} },
      additionalProperties: false,
      dependencies: Object.fromEntries(
        VAR_KINDS.map((kind) => [
          kind,
          { propertyNames: { not: { enum: VAR_KINDS.filter((other) => other !== kind) } } },
        ]),
      ),
    },
  },
  body: createTextSchema('What the tag stands for. It can hold #tags, {{name}} and {{name:default}}.'),
  prepend: createTextSchema('Expands like a body, and goes once before the whole message.'),
  append: createTextSchema('Expands like a body, and goes once after the whole message.'),
}

const LIBRARY_PROPERTIES: Record<(typeof LIBRARY_KEYS)[number], object> = {
  name: createTextSchema("The library's name. By default it is the file's."),
  description: createTextSchema('What the library is for.'),
  entries: {
    description: 'The snippets. Of two with one name, the earlier wins.',
    type: ['array', 'null'],
    items: {
      ...CLOSED_OBJECT_SCHEMA,
      properties: ENTRY_PROPERTIES,
      required: ['tag'],
      anyOf: SNIPPET_TEXT_KEYS.map((key) => ({ required: [key] })),
    },
  },
}

export const LIBRARY_SCHEMA = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'Steno library',
  ...CLOSED_OBJECT_SCHEMA,
  properties: LIBRARY_PROPERTIES,
}
