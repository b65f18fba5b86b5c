// Lists the programs that a shell command runs, including those that wrappers such as `sudo` and `bash -c` start.
import type * as Unbash from 'unbash'
import type { ShellKind } from '../shell-quoting.ts'
import { getProgramName } from './pattern.ts'
import { translatePowerShell } from './powershell.ts'

export type ShellParser = Pick<typeof Unbash, 'parse' | 'forEachChild'>

export interface Invocation {
  program: string
  args: string[]
}

/** One shell process. A subshell's working directory and variables end with it. */
export interface Shell {
  kind: ShellKind
  parent?: Shell
}

export type ShellStep = { shell: Shell } & (
  | ({ kind: 'invocation' } & Invocation)
  | { kind: 'assignment'; name: string; values: string[] }
  | { kind: 'redirection'; path: string }
  /** The working directory that a wrapper such as `env -C` sets. */
  | { kind: 'directory'; path: string }
)

interface Wrapper {
  /** The options whose value is the next word, separated by spaces. */
  valueOptions?: string
  /** The positional words that precede the wrapped command. */
  operands?: RegExp[]
  /** The options with which nothing is run. */
  inertOptions?: RegExp
}

const RUN_SUBCOMMAND: Wrapper = {
  operands: [/^(?:run|exec|dlx)$/],
  valueOptions: '--with --python --project --filter -C',
}
const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    env: { valueOptions: '-u --unset -C --chdir' },
    sudo: { valueOptions: '-u --user -g --group -h -p -C -D --chdir -R -T -U', inertOptions: /^-[lev]$/ },
    doas: { valueOptions: '-u -C' },
    timeout: { valueOptions: '-s --signal -k --kill-after', operands: [/./] },
    xargs: { valueOptions: '-I -n -P -L -d -a -E -s --max-args --max-procs --delimiter --arg-file' },
    nice: { valueOptions: '-n --adjustment' },
    ionice: { valueOptions: '-c -n' },
    stdbuf: { valueOptions: '-i -o -e' },
    time: { valueOptions: '-f -o' },
    exec: { valueOptions: '-a' },
    watch: { valueOptions: '-n --interval' },
    flock: { valueOptions: '-w -E', operands: [/./] },
    command: { inertOptions: /^-p?[vV]$/ },
    npx: { valueOptions: '-p --package' },
    ...Object.fromEntries(
      ['nohup', 'setsid', 'caffeinate', 'busybox', 'corepack', 'bunx', 'uvx', 'cross-env'].map((name) => [name, {}]),
    ),
    ...Object.fromEntries(['uv', 'poetry', 'pipenv', 'bundle'].map((name) => [name, RUN_SUBCOMMAND])),
    ...Object.fromEntries(
      ['npm', 'pnpm', 'yarn'].map((name) => [name, { ...RUN_SUBCOMMAND, operands: [/^(?:exec|dlx)$/] }]),
    ),
  }),
)

const SHELL_NAME = /^(?:ba|z|da|k|a)?sh$/
/** The number of nested wrappers, scripts and substitutions that are followed. */
const MAX_DEPTH = 12

/** Returns the command that `wrapper` runs with `args`, which is empty if there is none. */
function unwrapCommand({ valueOptions = '', operands = [], inertOptions }: Wrapper, args: readonly string[]): string[] {
  let operandCount = 0
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? ''
    if (inertOptions?.test(word)) return []
    if (word.startsWith('-')) index += Number(valueOptions.split(' ').includes(word))
    else if (operandCount < operands.length) {
      if (!operands[operandCount++]?.test(word)) return []
    } else if (!/^\w+=/.test(word)) return args.slice(index)
  }
  return []
}

/** Returns the commands that `invocation` starts as separate words. */
export function listWrappedCommands({ program, args }: Invocation): string[][] {
  const wrapper = WRAPPERS.get(program)
  if (wrapper) return [unwrapCommand(wrapper, args)]
  if (/^(?:python[\d.]*|py)$/.test(program)) {
    const moduleIndex = args.findIndex((word) => word === '-m' || word === '-c' || !word.startsWith('-'))
    return args[moduleIndex] === '-m' ? [args.slice(moduleIndex + 1)] : []
  }
  if (program !== 'find') return []
  const commands: string[][] = []
  let command: string[] | undefined
  for (const word of args)
    if (command === undefined && /^-(?:exec|ok)(?:dir)?$/.test(word)) commands.push((command = []))
    else if (word === ';' || word === '+') command = undefined
    else command?.push(word)
  return commands
}

/** Returns the text that `invocation` runs as shell code. `stdin` is its here-document, if any. */
function findInlineScript({ program, args }: Invocation, stdin: string | undefined): string | undefined {
  if (program === 'eval') return args.join(' ')
  if (!SHELL_NAME.test(program)) return undefined
  const operandIndex = args.findIndex(
    (word, index) => !/^[-+]/.test(word) && !/^[-+]\w*o$/i.test(args[index - 1] ?? ''),
  )
  if (operandIndex < 0) return stdin
  return args.slice(0, operandIndex).some((word) => /^-[a-z]*c/.test(word)) ? args[operandIndex] : undefined
}

/** Returns the text that `invocation` runs as PowerShell code. */
function findPowerShellScript({ program, args }: Invocation): string | undefined {
  if (!/^(?:pwsh|powershell)$/i.test(program)) return undefined
  const optionIndex = args.findIndex((word) => /^-c(?:ommand)?$/i.test(word))
  return optionIndex < 0 ? undefined : args.slice(optionIndex + 1).join(' ')
}

const isSubshell = (node: Unbash.SyntaxNode, parent: Unbash.SyntaxNode): boolean =>
  ['Script', 'Subshell', 'Function'].includes(node.type) ||
  (node.type === 'Statement' && node.background === true) ||
  (parent.type === 'Pipeline' && parent.commands.length > 1)

/** Returns the file that `redirection` writes. `>&2` and `>&-` name a descriptor. */
function findOutputPath(redirection: Unbash.Redirection): string | undefined {
  if (redirection.type !== 'Redirect' || !redirection.operator.includes('>')) return undefined
  const path = redirection.target?.value
  return redirection.operator === '>&' && /^\d*-?$/.test(path ?? '') ? undefined : path
}

/** Returns the variables that `node` sets in its shell. A prefix such as `A=1 command` sets none. */
function listAssignments(node: Unbash.SyntaxNode): { name: string; values: string[] }[] {
  if (node.type === 'For') return [{ name: node.name.value, values: node.wordlist?.map(({ value }) => value) ?? ['$'] }]
  if (node.type !== 'Command') return []
  return (node.name ? node.suffix : node.prefix).flatMap((item) =>
    item.type === 'Assignment'
      ? { name: item.name, values: [item.value.type === 'Word' && !item.append ? item.value.value : '$'] }
      : [],
  )
}

/** Lists the steps of `source` in order. Quoted text and here-documents are data, unless a shell runs them. */
export function listShellSteps(source: string, { parse, forEachChild }: ShellParser, kind: ShellKind): ShellStep[] {
  const steps: ShellStep[] = []

  function addCommand(
    [path, ...args]: readonly string[],
    stdin: string | undefined,
    shell: Shell,
    depth: number,
  ): void {
    if (path === undefined || depth > MAX_DEPTH) return
    const invocation = { program: getProgramName(path), args }
    steps.push({ kind: 'invocation', shell, ...invocation })
    for (const command of listWrappedCommands(invocation)) {
      const child: Shell = { kind: 'posix', parent: shell }
      const optionIndex = args.slice(0, -command.length).findIndex((word) => /^(?:-C|--chdir)$/.test(word))
      if (optionIndex >= 0) steps.push({ kind: 'directory', shell: child, path: args[optionIndex + 1] ?? '' })
      addCommand(command, stdin, child, depth + 1)
    }
    const [script, powerShellScript] = [findInlineScript(invocation, stdin), findPowerShellScript(invocation)]
    if (script !== undefined) addScript(script, { kind: 'posix', parent: shell }, depth + 1)
    if (powerShellScript !== undefined) addScript(powerShellScript, { kind: 'powershell', parent: shell }, depth + 1)
  }

  function addNode(node: Unbash.SyntaxNode, shell: Shell, depth: number): void {
    for (const assignment of listAssignments(node)) steps.push({ kind: 'assignment', shell, ...assignment })
    if (node.type !== 'Command' && node.type !== 'Redirected') return
    for (const path of node.redirects.map(findOutputPath))
      if (path !== undefined) steps.push({ kind: 'redirection', shell, path })
    if (node.type !== 'Command' || !node.name) return
    const args = node.suffix.flatMap((item) => (item.type === 'Word' ? item.value : []))
    const [stdin] = node.suffix.flatMap((item) =>
      item.type === 'HereDoc' ? item.body.text : item.type === 'HereString' ? (item.target?.value ?? []) : [],
    )
    addCommand([node.name.value, ...args], stdin, shell, depth)
  }

  function addScript(script: string, scriptShell: Shell, scriptDepth: number): void {
    const root = parse(scriptShell.kind === 'powershell' ? translatePowerShell(script) : script)
    const pendingNodes: [Unbash.SyntaxNode, Shell, number][] = [[root, scriptShell, scriptDepth]]
    for (let next = pendingNodes.pop(); next; next = pendingNodes.pop()) {
      const [node, shell, depth] = next
      // Each substitution parses its text again.
      if (depth > MAX_DEPTH) continue
      addNode(node, shell, depth)
      const children: Unbash.SyntaxNode[] = []
      forEachChild(node, (child) => void children.push(child))
      for (const child of children.toReversed()) {
        const childShell = isSubshell(child, node) ? { kind: shell.kind, parent: shell } : shell
        pendingNodes.push([child, childShell, depth + Number(child.type === 'Script')])
      }
    }
  }

  addScript(source, { kind }, 0)
  return steps
}

export const listInvocations = (source: string, parser: ShellParser, kind: ShellKind = 'posix'): Invocation[] =>
  listShellSteps(source, parser, kind).filter((step) => step.kind === 'invocation')
