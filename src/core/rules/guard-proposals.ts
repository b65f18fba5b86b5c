// Proposes guards for the common kinds of rule. A proposal takes effect only if the user selects it.
import { createGuard, type Guard } from './guard.ts'

/** Prohibits what follows it in the clause. */
const NEGATION =
  /\b(?:never|not|no(?!-)|avoid|instead of|rather than|without)\b|n['’]t\b|不要|不用|不得|不准|不许|不能|不可以?|不使用|不是|而非|禁止|严禁|[请切]?勿|避免|别(?=再|用|直接|手|改|动|碰|自|随|擅|主动|强|加|提交|推|跳|修|编|\s|[a-z])/i
const CLAUSE_SEPARATOR = /[,;!?\n，。；！？]|\.(?:\s|$)|\s(?:but|and then)\s|\s[-–—]\s/i
const ON_REQUEST =
  /\b(?:only (?:when|if|after|on)|unless|until|without)\b[^.;]{0,30}\b(?:ask|tell|told|say|request|approv|confirm|permi)|\bask\b[^.;]{0,20}\b(?:before|first)\b|(?:我|用户)[^。；]{0,8}(?:说|要求|让|同意|确认|允许|批准|指示)|未经|[先再]问|自动|擅自|主动|自行/i

const PYTHON_INSTALL = 'pip|pip3 install'
const PACKAGE_MANAGERS = new Map([
  ['npm', 'npm install|i|ci|add'],
  ['yarn', 'yarn'],
  ['pnpm', 'pnpm'],
  ['bun', 'bun install|i|add'],
  ['pip', PYTHON_INSTALL],
  ['pip3', PYTHON_INSTALL],
  ['poetry', 'poetry'],
  ['conda', 'conda install'],
  ['uv', 'uv'],
])
const PACKAGE_MANAGER_NAME = new RegExp(
  `(?<![\\w./-])(?:${[...PACKAGE_MANAGERS.keys()].join('|')})(?![\\w/-]|\\.\\w)`,
  'gi',
)
/** Matches a package manager that is followed by a subcommand other than an installation. */
const OTHER_SUBCOMMAND = /^ +(?:run|publish|test|link|audit|exec|scripts?|registry|packages?|freeze|cache)\b/i
/** Matches what limits a prohibition to some calls of a package manager, as in "npm install without --save-exact". */
const CALL_QUALIFIER = /^(?: +(?:install|i|add))?(?: +(?:with|without) +| *[不没]?[加带] *| +)(?:--?[a-z]|globally\b)/i
const INSTALL_SUBCOMMAND = /^ +(?:ci|install|add)\b/i
/** The package manager that a rule such as "Use pnpm" replaces. */
const DEFAULT_MANAGERS = new Map(Object.entries({ pnpm: 'npm', yarn: 'npm', bun: 'npm', uv: 'pip', poetry: 'pip' }))
const REPLACEMENT = /(?:\bover\b|代替|替代|取代)(.*)/i
const USE_VERB = /\b(?:use|using|prefer|with)\b|用/i

const FORCE_PUSH = /force[- ]?push|push\b.{0,20}\s(?:--force(?!-)|-f\b)|强推|强制推送/i
const SKIP_HOOKS = /--no-verify|(?:skip|bypass)\w* (?:\S+ ){0,2}hooks?\b|(?:跳过|绕过).{0,14}(?:钩子|hook)/i
const EDIT_VERB = /\b(?:edit|modify|change|touch|write to|overwrite|hand-edit)\b|修改|编辑|改动|手改|[改动碰]/i
/** Matches "the dist directory", whose name has no slash. */
const DIRECTORY_NAME =
  /(?<![\w./-])(?!(?:the|this|that|any|a)\b)([\w-]+) ?(?:目录|文件夹|(?<= )(?:directory|folder)\b)/gi
/** A path with a slash, a glob, a dotfile, or a file name with an extension. */
const PATH = /(?<![\w:/.*@-])(?:[\w.*@-]*\/[\w./*@{},-]*|\.[a-z][\w.*-]*|[\w*-]+(?:\.[\w*-]+)*\.[a-z]{2,5})(?![\w:])/gi

/** Maps the spellings of each destructive command to its guard pattern. */
const DESTRUCTIVE_COMMANDS = new Map([
  [/\brm +(?:-rf|-fr|-r +-f|-f +-r)\b/i, 'rm -r|-R|--recursive -f|--force'],
  [/\b(?:git +)?reset +--hard\b/i, 'git reset --hard'],
  [/\bgit +clean(?: +-[dx]*f[dx]*)?\b/i, 'git clean -f|--force'],
])
/** Matches the words that do not limit the prohibition of a command to some of its calls. */
const UNQUALIFYING_WORDS =
  /\b(?:ever|run(?:ning)?|us(?:e|ing)|execute|call|do|any(?:thing|where)?|the|commands?|n?or|and|allowed|please|always|ask|me|before)\b|使?用|执行|运行|命令|或者?|和|擅自|自行|[\s"'“”‘’、]/gi
const APPROVAL_CONDITION = /\b(?:without|unless|until|only (?:when|if|after))\b.*|之?前.{0,2}先问.*/i
const EXCEPTION = /\b(?:except|other than)\b|除了|除外/i

/** Returns the part of each clause after its negation. An enumeration such as "npm, yarn or bun" stays one part. */
function listProhibitions(clauses: readonly string[]): string[] {
  const prohibitions: string[] = []
  let isEnumerating = false
  for (const clause of clauses) {
    const negation = NEGATION.exec(clause)
    isEnumerating =
      negation !== null || (isEnumerating && /^\s*(?:or |nor |and )?[!-~]+(?: (?:or|and) [!-~]+)?\s*$/.test(clause))
    if (isEnumerating) prohibitions.push(negation ? clause.slice(negation.index + negation[0].length) : clause)
  }
  return prohibitions
}

/** Lists the package managers in `text` for which `isIncluded` accepts the text after the name. */
function findPackageManagers(text: string, isIncluded: (rest: string) => boolean): string[] {
  return [...text.matchAll(PACKAGE_MANAGER_NAME)]
    .filter(({ 0: name, index }) => isIncluded(text.slice(index + name.length)))
    .map(([name]) => name.toLowerCase())
}

const listPackageManagers = (text: string): string[] =>
  findPackageManagers(text, (rest) => !OTHER_SUBCOMMAND.test(rest) && !CALL_QUALIFIER.test(rest))

/** Lists the package managers whose install command the rule requires, as in "Use npm ci, not npm install". */
function listRequiredInstallers(clauses: readonly string[]): string[] {
  return clauses
    .map((clause) => clause.split(NEGATION)[0]?.replace(/\buv pip\b/gi, 'uv') ?? '')
    .filter((clause) => USE_VERB.test(clause))
    .flatMap((clause) =>
      findPackageManagers(clause.split(REPLACEMENT)[0] ?? '', (rest) => INSTALL_SUBCOMMAND.test(rest)),
    )
}

function proposePackageManagerGuards(clauses: readonly string[], prohibitions: readonly string[]): Guard[] {
  const replacedManagers = clauses.flatMap((clause) => REPLACEMENT.exec(clause)?.[1] ?? [])
  const prohibitedManagers = [...prohibitions, ...replacedManagers].flatMap(listPackageManagers)
  const requiredManagers = clauses.filter((clause) => USE_VERB.test(clause)).flatMap(listPackageManagers)
  const managers =
    prohibitedManagers.length > 0
      ? prohibitedManagers
      : requiredManagers
          .flatMap((name) => DEFAULT_MANAGERS.get(name) ?? [])
          .filter((name) => !requiredManagers.includes(name))
  const requiredInstallers = listRequiredInstallers(clauses)
  const isOnRequest = (name: string): boolean =>
    clauses.some((clause) => ON_REQUEST.test(clause) && listPackageManagers(clause).includes(name))
  return managers.flatMap((name) => {
    const pattern = requiredInstallers.includes(name) ? undefined : PACKAGE_MANAGERS.get(name)
    return pattern ? createGuard(isOnRequest(name) ? 'ask-command' : 'deny-command', pattern) : []
  })
}

function proposeGitGuards(text: string, prohibitions: readonly string[]): Guard[] {
  const isOnRequest = ON_REQUEST.test(text)
  const prohibitedKind = isOnRequest ? 'ask-command' : 'deny-command'
  const isProhibited = (pattern: RegExp): boolean => prohibitions.some((prohibition) => pattern.test(prohibition))
  if (isProhibited(FORCE_PUSH) || (isOnRequest && FORCE_PUSH.test(text))) {
    const flags = /force-with-lease/.test(text) ? '--force|-f' : '--force|-f|--force-with-lease'
    return [createGuard(prohibitedKind, `git push ${flags}`)]
  }
  if (isProhibited(SKIP_HOOKS))
    return ['git commit --no-verify|-n', 'git push --no-verify'].map((pattern) => createGuard(prohibitedKind, pattern))
  const patterns = [
    ...(/\bcommit(?:ting)?\b(?! messages?)|提交(?!信息|说明|记录)/i.test(text) ? ['git commit'] : []),
    ...(/\bpush(?:ing)?\b(?! notif)|推送(?!通知|消息)/i.test(text) ? ['git push'] : []),
  ]
  return isOnRequest ? patterns.map((pattern) => createGuard('ask-command', pattern)) : []
}

/** Proposes nothing for a rule about some calls, such as "Never rm -rf outside the project". */
function proposeDestructiveCommandGuards(
  text: string,
  clauses: readonly string[],
  prohibitions: readonly string[],
): Guard[] {
  if (EXCEPTION.test(text)) return []
  const isOnRequest = ON_REQUEST.test(text)
  const isUnqualified = (part: string): boolean => {
    const rest = DESTRUCTIVE_COMMANDS.keys().reduce((remainder, command) => remainder.replace(command, ' '), part)
    return (isOnRequest ? rest.replace(APPROVAL_CONDITION, '') : rest).replace(UNQUALIFYING_WORDS, '') === ''
  }
  const parts = [...prohibitions, ...(isOnRequest ? clauses : [])].filter(isUnqualified)
  return [...DESTRUCTIVE_COMMANDS]
    .filter(([command]) => parts.some((part) => command.test(part)))
    .map(([, pattern]) => createGuard(isOnRequest ? 'ask-command' : 'deny-command', pattern))
}

function proposeWriteGuards(text: string, clauses: readonly string[]): Guard[] {
  const isEditProhibition = (clause: string): boolean => listProhibitions([clause]).some((part) => EDIT_VERB.test(part))
  const listPaths = (clause: string): string[] =>
    [...clause.replace(DIRECTORY_NAME, '$1/ ').matchAll(PATH)]
      .map(([path]) => path.replace(/[.,]+$/, ''))
      .filter((path) => /\w/.test(path) && path !== 'and/or')
  const paths = clauses.flatMap((clause, index) => {
    if (!isEditProhibition(clause)) return []
    const [clausePaths, previousClause = ''] = [
      listPaths(clause.split(/\b(?:run|use|instead)\b/i)[0] ?? ''),
      clauses[index - 1],
    ]
    // In "dist/ is generated; never edit it", the path precedes the clause.
    return clausePaths.length > 0 ? clausePaths : listPaths(previousClause).slice(0, 1)
  })
  const kind = ON_REQUEST.test(text.replace(/自动生成/g, '')) ? 'ask-write' : 'deny-write'
  return paths.map((path) => createGuard(kind, path.replace(/^\.\//, '').replace(/\/$/, '/**')))
}

const MAX_PROPOSALS = 4

/** Returns the guards that would enforce `ruleText`, or none if it is not of a common kind. */
export function proposeGuards(ruleText: string): Guard[] {
  const text = ruleText.slice(0, 1000).replaceAll('`', '')
  const clauses = text.split(CLAUSE_SEPARATOR)
  const prohibitions = listProhibitions(clauses)
  const guards = [
    ...proposePackageManagerGuards(clauses, prohibitions),
    ...proposeGitGuards(text, prohibitions),
    ...proposeDestructiveCommandGuards(text, clauses, prohibitions),
    ...proposeWriteGuards(text, clauses),
  ]
  return [...new Map(guards.map((guard) => [guard.pattern, guard])).values()].slice(0, MAX_PROPOSALS)
}
