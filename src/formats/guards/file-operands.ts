// Says which arguments of a command are the files that it changes.
import { type Invocation, listWrappedCommands } from './invocations.ts'
import { getProgramName } from './pattern.ts'

/** The paths are words of the command. */
export interface FileOperands {
  written?: string[]
  /** Each is deleted or moved, with everything below it. */
  removed?: string[]
  /** The sources of a copy or a move. If a written path is a directory, they keep their names inside it. */
  copied?: string[]
  /** The directory that the paths are relative to, if it is not the shell's. */
  directory?: string | undefined
}

interface Arguments {
  operands: string[]
  /** A flag has an empty value. */
  options: Map<string, string>
}

type OperandReader = (args: readonly string[]) => FileOperands

/** `valueOptions` lists the options that take a value. `-i?` takes one only if it is attached, as in `-i.bak`. */
function parseArguments(args: readonly string[], valueOptions: string): Arguments {
  const { operands, options }: Arguments = { operands: [], options: new Map() }
  const valueNames = new Set(valueOptions.split(' '))
  const words = args.values()
  const addOption = (name: string, attachedValue: string) =>
    options.set(name, attachedValue || (valueNames.has(name) ? (words.next().value ?? '') : ''))
  for (const word of words) {
    const [, longName, longValue = ''] = /^(--[^=]+)=?(.*)/s.exec(word) ?? []
    if (word === '--') for (const operand of words) operands.push(operand)
    else if (longName) addOption(longName, longValue)
    else if (!/^-./.test(word)) operands.push(word)
    else
      for (let index = 1; index < word.length; index++) {
        const name = `-${word[index]}`
        const hasValue = valueNames.has(name) || valueNames.has(`${name}?`)
        addOption(name, hasValue ? word.slice(index + 1) : '')
        if (hasValue) break
      }
  }
  // BSD's `sed -i ''` has an empty suffix.
  return { operands: operands.filter((operand) => operand !== ''), options }
}

const listValues = ({ options }: Arguments, names: string): string[] =>
  names.split(' ').flatMap((name) => options.get(name) ?? [])
const hasOption = (parsed: Arguments, names: string): boolean => listValues(parsed, names).length > 0

/** With one of `inertOptions`, the command changes nothing. */
function createReader(
  valueOptions: string,
  read: (parsed: Arguments) => FileOperands,
  inertOptions = '',
): OperandReader {
  return (args) => {
    const parsed = parseArguments(args, valueOptions)
    return hasOption(parsed, `--help --dry-run ${inertOptions}`) ? {} : read(parsed)
  }
}

const readWritten = ({ operands }: Arguments): FileOperands => ({ written: operands })
const readRemoved = ({ operands }: Arguments): FileOperands => ({ removed: operands })

function readCopy(parsed: Arguments, directoryOptions = '-t --target-directory'): FileOperands {
  const { operands } = parsed
  const written = listValues(parsed, directoryOptions)
  if (written.length > 0) return { written, copied: operands }
  return operands.length > 1 ? { written: operands.slice(-1), copied: operands.slice(0, -1) } : {}
}

const toMove = (copy: FileOperands): FileOperands => ({ ...copy, removed: copy.copied ?? [] })

/** Without one of `scriptOptions`, the first operand is the script. */
const createEditorReader = (scriptOptions: string, otherValueOptions: string): OperandReader =>
  createReader(`-i? ${scriptOptions} ${otherValueOptions}`, (parsed) =>
    hasOption(parsed, '-i --in-place')
      ? { written: parsed.operands.slice(hasOption(parsed, scriptOptions) ? 0 : 1) }
      : {},
  )

const createOutputReader = (outputOptions: string, otherValueOptions: string): OperandReader =>
  createReader(`${outputOptions} ${otherValueOptions}`, (parsed) => ({
    written: listValues(parsed, outputOptions).filter((path) => path !== '-'),
  }))

/** A source that ends with a slash is copied without its own name. */
function readRsync(parsed: Arguments): FileOperands {
  if (/^[^/]{2,}:/.test(parsed.operands.at(-1) ?? '')) return {}
  const copy = readCopy(parsed, '')
  return { ...copy, copied: copy.copied?.map((path) => path.replace(/\/$/, '/.')) ?? [] }
}

/** The words after a script's file name are the script's own arguments. */
const readPerl: OperandReader = (args) => {
  const scriptIndex = args.findIndex((word) => word.endsWith('.pl'))
  const hasScriptFile =
    scriptIndex >= 0 && !args.slice(0, scriptIndex).some((word) => /^-\w*[ieE]$|^-\w*i\./.test(word))
  return hasScriptFile ? {} : createEditorReader('-e -E', '-I -M? -m? -F?')(args)
}

function readGit(parsed: Arguments): FileOperands {
  const [subcommand, ...operands] = parsed.operands
  const directory = parsed.options.get('-C')
  if (subcommand === 'rm') return { removed: operands, directory }
  return subcommand === 'mv' ? { ...toMove(readCopy({ ...parsed, operands })), directory } : {}
}

/** The matches are not searched for. They are represented by the start directories, and by a single `-name` in each. */
function readFind(args: readonly string[]): FileOperands {
  const commands = listWrappedCommands({ program: 'find', args: [...args] })
  const results = commands.map(([path = '', ...rest]) => PROGRAMS.get(getProgramName(path))?.(rest) ?? {})
  const isRemoval = args.includes('-delete') || results.some(({ removed }) => removed?.includes('{}'))
  if (!isRemoval && !results.some(({ written }) => written?.includes('{}'))) return {}
  const expressionIndex = args.findIndex((word) => /^[-!(]/.test(word))
  const directories = expressionIndex > 0 ? args.slice(0, expressionIndex) : ['.']
  const hasOneName = args.includes('-name') && !args.some((word) => /^(?:!|-not|-or?|-i?path|-prune)$/.test(word))
  const selectsAllFiles = /^(?:-type f )?-(?:delete|exec)\b/.test(args.slice(expressionIndex).join(' '))
  if (selectsAllFiles) return { written: directories, removed: directories }
  const suffix = hasOneName ? `/${args[args.indexOf('-name') + 1]}` : ''
  return { written: directories.map((directory) => directory + suffix) }
}

const COPY_OPTIONS = '-t --target-directory -S --suffix'
const RSYNC_OPTIONS = '-e -f --filter --exclude --include --exclude-from --include-from --files-from'

const PROGRAMS: ReadonlyMap<string, OperandReader> = new Map(
  Object.entries({
    tee: createReader('', readWritten),
    sponge: createReader('', readWritten),
    touch: createReader('-d --date -r --reference -t', readWritten),
    truncate: createReader('-s --size -r --reference', readWritten),
    rm: createReader('', readRemoved),
    unlink: createReader('', readRemoved),
    shred: createReader('-n -s', readRemoved),
    cp: createReader(COPY_OPTIONS, readCopy),
    ln: createReader(COPY_OPTIONS, readCopy),
    install: createReader(`${COPY_OPTIONS} -m --mode -o --owner -g --group`, readCopy, '-d'),
    mv: createReader(COPY_OPTIONS, (parsed) => toMove(readCopy(parsed))),
    rsync: createReader(RSYNC_OPTIONS, readRsync, '-n'),
    sed: createEditorReader('-e --expression -f --file', '-l'),
    perl: readPerl,
    patch: createReader('-i --input -p --strip -o -d -r -F', (parsed) => ({
      written: hasOption(parsed, '-o') ? listValues(parsed, '-o') : parsed.operands.slice(0, 1),
      directory: parsed.options.get('-d'),
    })),
    sort: createOutputReader('-o --output', '-k -t'),
    curl: createOutputReader('-o --output', '-H -X -d -u -A -F -w -b'),
    wget: createOutputReader('-O --output-document', '-U -P'),
    dd: (args) => ({ written: args.filter((word) => word.startsWith('of=')).map((word) => word.slice(3)) }),
    git: createReader('-C -c', readGit, '-n --cached'),
    find: readFind,
  } satisfies Record<string, OperandReader>),
)

const CMDLET_SWITCH = /^-(?:f\w*|r\w*|append|no\w+|passthru|confirm|verbose|asbytestream)$|:/

/** Returns the path argument and the destination of a cmdlet, whether they are named or positional. */
function parseCmdletArguments(args: readonly string[]): { paths: string[]; destinations: string[] } {
  const operands: string[] = []
  const parameters = new Map<string, string>()
  const words = args.values()
  for (const word of words) {
    const name = word.toLowerCase().replace(/^-(?:literal|file)path$/, '-path')
    if (name === '-whatif') return { paths: [], destinations: [] }
    if (!/^-[a-z]/.test(name)) operands.push(operands.at(-1)?.endsWith(',') ? operands.pop() + word : word)
    else if (name === '-filter' || !CMDLET_SWITCH.test(name)) parameters.set(name, words.next().value ?? '')
  }
  const paths = (parameters.get('-path') ?? operands.shift())?.split(',') ?? []
  const destination = parameters.get('-destination') ?? operands.shift()
  return { paths, destinations: destination === undefined ? [] : [destination] }
}

/** The names of cmdlets, with their aliases. */
const CMDLETS: readonly (readonly [RegExp, (paths: string[], destinations: string[]) => FileOperands])[] = [
  [/^(?:(?:set|add|clear)-content|out-file|tee(?:-object)?|new-item|ni|ac)$/i, (written) => ({ written })],
  [/^(?:(?:remove|rename)-item|rm|ri|del|erase|rd|rmdir|ren)$/i, (removed) => ({ removed })],
  [/^(?:copy-item|copy|cp)$/i, (copied, written) => ({ copied, written })],
  [/^(?:move-item|move|mv)$/i, (copied, written) => toMove({ copied, written })],
]

export function findFileOperands({ program, args }: Invocation, isPowerShell: boolean): FileOperands {
  const readCmdlet = isPowerShell ? CMDLETS.find(([name]) => name.test(program))?.[1] : undefined
  if (!readCmdlet) return PROGRAMS.get(program)?.(args) ?? {}
  const { paths, destinations } = parseCmdletArguments(args)
  return readCmdlet(paths, destinations)
}
