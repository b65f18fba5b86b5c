// Separates the options of a command line from its positional words.

const toSet = (words: string): ReadonlySet<string> => new Set(words.split(' '))

const NODE_MANAGER_OPTIONS =
  '--prefix -C --dir --cwd --workspace --filter -F --registry --loglevel --cache --userconfig --tag --reporter'
const PIP_OPTIONS =
  '--python --log --proxy --retries --timeout --cache-dir --trusted-host --cert -i --index-url -r -c -t'

/** By program, and by program and subcommand: the options whose value is the next word. All others take none. */
const VALUE_OPTIONS = new Map(
  Object.entries({
    git: '-C -c --git-dir --work-tree --namespace --config-env',
    'git commit': '-m --message -F --file -C -c -t --template --author --date --fixup --squash --trailer --cleanup',
    'git push': '-o --push-option --repo --receive-pack',
    'git merge': '-m -F -s -X',
    'git tag': '-m --message -F -u',
    npm: `${NODE_MANAGER_OPTIONS} -w`,
    pnpm: NODE_MANAGER_OPTIONS,
    yarn: NODE_MANAGER_OPTIONS,
    bun: NODE_MANAGER_OPTIONS,
    pip: PIP_OPTIONS,
    pip3: PIP_OPTIONS,
    uv: '--directory --project --python -p --with --group --extra --package --cache-dir --config-file',
    poetry: '-C --directory -P --project',
    cargo: '-C -Z --config --color --manifest-path',
    docker: '-H --host -c --context --config -l --log-level',
    'docker compose': '-f --file -p --project-name --profile --env-file --project-directory',
    kubectl:
      '-n --namespace --context --kubeconfig --cluster --user -s --server --as --token --request-timeout -v -f -k -l -o -c',
    rm: '',
  }).map(([command, options]) => [command, toSet(options)]),
)

/** Options whose optional value is attached, as in `-uno`. */
const ATTACHED_VALUE_OPTIONS = new Map([['git commit', toSet('-u -S')]])

export const isKnownProgram = (name: string): boolean => VALUE_OPTIONS.has(name)

export interface ParsedArguments {
  /** `mayBeValue` marks a word after an option of a program whose options are unknown. */
  positionals: { word: string; mayBeValue: boolean }[]
  /** Each option as written and without its value, and each letter of a group such as `-rf`. */
  options: Set<string>
}

export function parseProgramArguments(program: string, args: readonly string[]): ParsedArguments {
  const { positionals, options }: ParsedArguments = { positionals: [], options: new Set() }
  let command = program
  let state: 'word' | 'value' | 'possible-value' | 'operands' = 'word'
  for (const word of args) {
    if (state === 'value') state = 'word'
    else if (state !== 'operands' && word === '--') state = 'operands'
    else if (state === 'operands' || !/^-./.test(word)) {
      positionals.push({ word, mayBeValue: state === 'possible-value' })
      if (positionals.length === 1 && VALUE_OPTIONS.has(`${program} ${word}`)) command = `${program} ${word}`
      if (state !== 'operands') state = 'word'
    } else state = addOption(word, command, options)
  }
  return { positionals, options }
}

/** Adds the option `word` to `options`, and returns the role of the next word. */
function addOption(word: string, command: string, options: Set<string>): 'word' | 'value' | 'possible-value' {
  const valueOptions = VALUE_OPTIONS.get(command)
  const [name = word] = word.split('=', 1)
  options.add(word).add(name)
  if (!word.startsWith('--'))
    for (const { 0: letter, index } of (/^-[a-z\d]*/i.exec(word)?.[0] ?? '').matchAll(/\w/g)) {
      options.add(`-${letter}`)
      if (valueOptions?.has(`-${letter}`)) return index === word.length - 1 ? 'value' : 'word'
      if (ATTACHED_VALUE_OPTIONS.get(command)?.has(`-${letter}`)) return 'word'
    }
  if (name !== word) return 'word'
  return valueOptions ? (valueOptions.has(word) ? 'value' : 'word') : 'possible-value'
}
