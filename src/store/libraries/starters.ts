import type { SnippetEntry } from '../../formats/libraries/entry.ts'
import { hashText } from '../hash.ts'

/**
 * Maps each starter's tag to its fingerprints in all releases, oldest first. A test fails if the current one is
 * missing.
 */
const STARTER_FINGERPRINTS = new Map<string, string>(
  Object.entries({
    focus: 'UqvvpEUF',
    review: 'fCdsfOKT ycBiIlVF yOavvUYo qtlN1cSI',
    debug: 'S7oxmWaW wOvz8ZzM',
    tests: 'spm95DqA m_5ES2g4',
    plan: 'DdsMW7Xs B03Nflyc',
    minimal: 'upT0gur2 4EAPXpyG',
    refactor: 'JnzB-QlR FA-kbOYH',
    explain: 'ADMGeGLQ e-heYzfH',
    commit: 'rYKp9_zQ M4_F6KwV NqMqKNCl JebUdVcp',
    pr: 'ykqUnLHS PrD8SM1m FkLxBuab NkLXBILe',
    perf: 'Q-TPlBqx SQY65JRx',
    verify: 'wwaoDjsc 5IfxmlyD',
    专注: 'SnBQMMpY R6t73acp',
    审查: 'IDjpPM1p J9prZPJu eIevUn6t ipVNq8-s',
    排查: 'UYCwg53v x4FJnH-G',
    补测试: 'JqOPTJAq 1fHRqjlk',
    方案: 'OAvhXaOT 566IQu1J',
    最小改动: 'wRUDpBUo uS4ETavd',
    重构: '9G33fAtX -6TrWj3q',
    解释: '1fGDQvgj fZ3RF4Sk',
    提交: 'iH5QGpMh E63Caelz Euk9vL5d spyBLzpd',
    合并请求: 'WOV8qZaG H2bIGrlC qn6h8YMO FC4SmY-K',
    提速: 'gM4Sw7Br Vv7B--og',
    验收: 'QXayemLE tb8a4ty3',
    jargon: '2No0uFYJ',
    找术语: '4Z0pEOkk',
  }),
)

export function computeStarterFingerprint({ body, prepend, append, vars }: SnippetEntry): string {
  const declarations = vars.map(({ name, run, file, default: defaultValue, choices, ...otherFields }) => [
    name,
    run,
    file,
    defaultValue,
    choices,
    ...Object.entries(otherFields),
  ])
  return hashText(JSON.stringify([body, prepend, append, declarations])).slice(0, 8)
}

/** Returns whether `entry` has the text and vars that `init` wrote in this or an earlier release. */
export function isUneditedStarter(entry: SnippetEntry): boolean {
  return STARTER_FINGERPRINTS.get(entry.tag)?.includes(computeStarterFingerprint(entry)) ?? false
}

/** Returns whether `entry`, an unedited starter, has the text of an earlier release. */
export function isOutdatedStarter(entry: SnippetEntry): boolean {
  return STARTER_FINGERPRINTS.get(entry.tag)?.endsWith(computeStarterFingerprint(entry)) === false
}
