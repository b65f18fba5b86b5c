import { findSimilarWords } from '../../core/typos.ts'
import { StenoError } from '../../i18n/error.ts'
import { createMessage } from '../../i18n/message.ts'
import type { Repository } from './repository.ts'

/** In order of preference, for branches that share one merge base. */
const DEFAULT_BRANCHES = ['main', 'master', 'trunk']
const LONG_LIVED_BRANCHES = ['develop', 'development', 'dev', 'next', 'staging', 'stable', 'production']
const RELEASE_BRANCH = /^(?:releases?[/-].+|release|v?\d+\.(?:\d+|x)(?:\.x)?)$/
const MAX_CANDIDATES = 100

export interface MergeBase {
  /** The short name of the branch, for display. */
  name: string
  commit: string
}

interface Branch {
  ref: string
  /** Without the remote's name. */
  name: string
  isRemote: boolean
  isCurrent: boolean
  /** For a remote's `HEAD`, its default branch. */
  target: string
}

const shortenRef = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes)\//, '')
const getBranchName = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '')
const splitLines = ({ stdout }: { stdout: string }): string[] => stdout.split('\n').filter(Boolean)

/** Lists the local and remote branches, with the most recent commit first. */
async function listBranches(repository: Repository): Promise<Branch[]> {
  const args = ['--sort=-committerdate', '--format=%(refname) %(symref) %(HEAD)', 'refs/heads', 'refs/remotes']
  return splitLines(await repository.run(['for-each-ref', ...args])).map((line) => {
    const [ref = '', target = '', marker] = line.split(' ')
    return {
      ref,
      name: getBranchName(ref),
      isRemote: ref.startsWith('refs/remotes/'),
      isCurrent: marker === '*',
      target,
    }
  })
}

/** Returns the branches that the current one may have started from, in order of preference. */
function selectCandidates(branches: readonly Branch[]): Branch[] {
  const remoteDefaults = branches.flatMap(({ target }) => (target ? getBranchName(target) : []))
  const preferred = [...new Set([...remoteDefaults, ...DEFAULT_BRANCHES, ...LONG_LIVED_BRANCHES])]
  const currentName = branches.find(({ isCurrent }) => isCurrent)?.name
  const isOnDefault =
    currentName !== undefined && (remoteDefaults.length > 0 ? remoteDefaults : DEFAULT_BRANCHES).includes(currentName)
  const getPriority = ({ name, isRemote }: Branch): number =>
    2 * (preferred.includes(name) ? preferred.indexOf(name) : preferred.length) + (isRemote ? 0 : 1)
  return branches
    .filter(({ name, isCurrent }) =>
      // The default branch is compared with its remote-tracking branches. Those of any other branch contain its own
      // commits.
      isOnDefault
        ? name === currentName && !isCurrent
        : name !== currentName && (preferred.includes(name) || RELEASE_BRANCH.test(name)),
    )
    .toSorted((a, b) => getPriority(a) - getPriority(b))
    .slice(0, MAX_CANDIDATES)
}

/** Returns the merge base of `HEAD` and a hypothetical merge of all `revisions`, which is the nearest merge base. */
async function findNearestCommit(repository: Repository, revisions: readonly string[]): Promise<string | undefined> {
  const args = ['merge-base', '--end-of-options', 'HEAD', ...revisions]
  return splitLines(await repository.run(args, { exitCodes: [1] }))[0]
}

async function listContainingRefs(repository: Repository, branches: readonly Branch[], commit: string) {
  const refs = branches.map(({ ref }) => ref)
  return splitLines(await repository.run(['for-each-ref', '--format=%(refname)', '--contains', commit, ...refs]))
}

async function findNearestBranch(repository: Repository, branches: readonly Branch[]): Promise<MergeBase | undefined> {
  const refs = branches.map(({ ref }) => ref)
  const commit = refs.length > 0 ? await findNearestCommit(repository, refs) : undefined
  if (commit === undefined) return undefined
  const containingRefs = refs.length > 1 ? await listContainingRefs(repository, branches, commit) : refs
  return { name: shortenRef(refs.find((ref) => containingRefs.includes(ref)) ?? commit), commit }
}

/**
 * Returns the merge base with the nearest candidate. A branch that contains the current branch's own commits was merged
 * or created from it, so it is not the base.
 */
async function findDefaultBase(repository: Repository, branches: readonly Branch[]): Promise<MergeBase | undefined> {
  const candidates = selectCandidates(branches)
  const nearest = await findNearestBranch(repository, candidates)
  const current = branches.find(({ isCurrent }) => isCurrent)
  if (!nearest || !current || nearest.commit !== repository.head) return nearest
  const reflogArgs = ['rev-list', '--walk-reflogs', '--grep-reflog=^commit', '--max-count=1', current.ref, '--']
  if (splitLines(await repository.run(reflogArgs)).length === 0) return nearest
  const containingRefs = await listContainingRefs(repository, candidates, nearest.commit)
  const otherCandidates = candidates.filter(
    ({ ref, name }) => DEFAULT_BRANCHES.includes(name) || !containingRefs.includes(ref),
  )
  return (await findNearestBranch(repository, otherCandidates)) ?? nearest
}

/** Throws if `base` names no commit. The error names a branch that differs from it in case or by a typo. */
async function assertBaseExists(repository: Repository, base: string, branches: readonly Branch[]): Promise<void> {
  // `rev-parse` has no `--end-of-options` before git 2.30, and no revision starts with a hyphen.
  const args = ['rev-parse', '--verify', '--quiet', `${base}^{commit}`]
  if (!base.startsWith('-') && (await repository.run(args, { exitCodes: [1] })).exitCode === 0) return
  const names = new Map(
    branches
      .flatMap(({ ref, name, target }) => (target ? [] : [name, shortenRef(ref)]))
      .map((name) => [name.toLowerCase(), name]),
  )
  const [similarKey = ''] = findSimilarWords(base.toLowerCase(), names.keys())
  const similar = names.get(base.toLowerCase()) ?? names.get(similarKey) ?? ''
  throw new StenoError('refused', createMessage('diff.unknown-base', { base, similar }))
}

/**
 * Returns the merge base of `HEAD` and `base`, or of the nearest default or long-lived branch if `base` is empty. A
 * branch name matches its local and remote-tracking branches, since either may be stale. Returns `undefined` if `base`
 * is empty and there is no such branch.
 */
export async function findMergeBase(repository: Repository, base: string): Promise<MergeBase | undefined> {
  const branches = repository.head === undefined ? [] : await listBranches(repository)
  if (base === '') return findDefaultBase(repository, branches)

  const sameNameBranches = branches.filter(({ name, target }) => name === base && target === '')
  if (sameNameBranches.length === 0) await assertBaseExists(repository, base, branches)
  const commit = sameNameBranches.length > 0 ? undefined : await findNearestCommit(repository, [base])
  const mergeBase =
    commit === undefined ? await findNearestBranch(repository, sameNameBranches) : { name: base, commit }
  if (!mergeBase) throw new StenoError('refused', createMessage('diff.no-merge-base', { base }))
  return mergeBase
}
