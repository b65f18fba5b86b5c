import { truncateText, toSingleLine } from '../../core/text.ts'
import { type LocalizedMessage, createMessage } from '../../i18n/message.ts'

/** The location of a pack. `ref` defaults to the default branch, and `folder` to the repository root. */
export interface PackAddress {
  url: string
  ref?: string
  folder?: string
  /**
   * In a browser URL, the boundary between a branch name with slashes and the directory depends on the remote's refs.
   */
  isBrowserUrl?: true
}

const SCHEME = /^([a-z][a-z\d+.-]+):\/\//i
const ALLOWED_SCHEMES = new Set(['https', 'http', 'ssh', 'git', 'file', 'git+ssh', 'ssh+git'])
const REMOTE_HELPER = /^[a-z][a-z\d+.-]*::/i
const SCP_ADDRESS = /^(?:[^\s/\\@]+@[^\s/\\:@]+:|[^\s/\\:]{2,}:(?=.*\.git\/?$))/
/** Directory page URLs of GitLab, Gitea, GitHub and Bitbucket. */
const BROWSER_URL_PATTERNS = [
  /^(https?:\/\/[^/]+\/.+?)\/-\/tree\/(.+)$/i,
  /^(https?:\/\/[^/]+\/[^/]+\/[^/]+)\/src\/(?:branch|tag|commit)\/(.+)$/i,
  /^(https?:\/\/[^/]+\/[^/]+\/[^/]+)\/tree\/(.+)$/i,
  /^(https?:\/\/(?:[^/]*@)?bitbucket\.org\/[^/]+\/[^/]+)\/src\/(.+)$/i,
]
/** Matches names that `git check-ref-format` rejects, or that git would parse as an option or a refspec. */
const INVALID_REF = /[\p{Cc}\s~^:?*[\\]|\.\.|@\{|\/[/.]|^[-+/.]|[/.]$|\.lock$/u
/** A password can contain any character, so this matches up to the last `@` before the path, or else the first `@`. */
const URL_USERINFO = /^([a-z][a-z\d+.-]+:\/\/)([^/]*|[^/:@]*:(?!\d+\/)[^@]*)@/i

export const isLocalPackUrl = (url: string): boolean =>
  !SCHEME.test(url) && !REMOTE_HELPER.test(url) && !SCP_ADDRESS.test(url)

function decodeUriSafely(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

function createPackAddress(url: string, ref: string, path: string): PackAddress {
  const directory = path
    .split(/[/\\]/)
    .filter((segment) => segment !== '' && segment !== '.')
    .join('/')
  return { url, ...(ref !== '' && { ref }), ...(directory !== '' && { folder: directory }) }
}

/**
 * Returns `undefined` if `source` is a plain path. Never throws; `validatePackAddress` decides if it may be fetched.
 */
export function parsePackAddress(source: string): PackAddress | undefined {
  const text = source.trim().replace(/^git\+(?=https?:|file:)/i, '')
  const userinfoEnd = URL_USERINFO.exec(text)?.[0].length ?? 0
  const relativeOffset = text.slice(userinfoEnd).search(/[#＃]/)
  const fragmentOffset = relativeOffset < 0 ? text.length : userinfoEnd + relativeOffset
  const url = text.slice(0, fragmentOffset).replace(SCHEME, (scheme) => scheme.toLowerCase())
  const [ref = '', ...directoryParts] = text.slice(fragmentOffset + 1).split(/[:：]/)
  const directory = directoryParts.join(':')
  if (isLocalPackUrl(url) && !/\.git[/\\]?$/i.test(url)) {
    // A path such as `notes/C#/prompts` contains no ref.
    if (url === '' || (ref === '' ? directory === '' : INVALID_REF.test(ref))) return undefined
  }
  // Strip the query parameters that only select a view of the web page.
  const cleanUrl = url.replace(/\?(?:ref_type|tab|at|plain)=[^&]*$/, '').replace(/(?<=[^/:])\/$/, '')
  const [, repository, refAndPath] = BROWSER_URL_PATTERNS.map((pattern) => pattern.exec(cleanUrl)).find(Boolean) ?? []
  if (repository === undefined || refAndPath === undefined || /\.git$/i.test(cleanUrl))
    return createPackAddress(cleanUrl, ref, directory)
  const [firstSegment = '', ...otherSegments] = decodeUriSafely(refAndPath).split('/')
  return { ...createPackAddress(repository, firstSegment, otherSegments.join('/')), isBrowserUrl: true }
}

/** Returns the name of the pack's directory, or else of its repository. A trailing `.dsh/steno` is ignored. */
export function derivePackName({ url, folder: directory = '' }: PackAddress): string {
  const path = `${decodeUriSafely(url.replace(URL_USERINFO, '$1').replace(/\?.*/s, ''))}/${directory.replace(/(?:^|\/)\.dsh\/steno$/, '')}`
  const names = path.split(/[/\\:]/).map((segment) => segment.replace(/\.git$/i, ''))
  return names.findLast((name) => !/^\.*$/.test(name)) ?? 'pack'
}

/** Replaces any password or token in `source` with `***`. The result is used for display and as the lock key. */
export function redactSourceCredentials(source: string): string {
  const text = source.trim()
  if (!SCHEME.test(text)) return text.replace(/^([^\s/\\:@]{2,}):[^\s/\\]*@(?=[^\s/\\:@]+:)/, '***@')
  return text
    .replace(URL_USERINFO, (match, scheme: string, userinfo: string) =>
      // A token can be passed as the username.
      /:|%3a/i.test(userinfo) ||
      (/http/i.test(scheme) && /^(?=.*\d).{20}|^(?:gh[opsur]_|github_pat_|glpat-)/.test(userinfo))
        ? `${scheme}***@`
        : match,
    )
    .replace(/([?&][\w-]*(?:token|key|secret|password|auth|sig)[\w-]*=)[^&#]*/gi, '$1***')
}

export const hasCredentials = (source: string): boolean => redactSourceCredentials(source) !== source.trim()

/** Returns whether `path` could escape a checkout or create a `.git` entry in it, on any platform. */
export const isUnsafeRepositoryPath = (path: string): boolean =>
  /[\p{Cc}\\]/u.test(path) || path.split('/').some((segment) => /^(?:\.git|git~1)?[. ]*$/i.test(segment))

/** Returns the error if the address must not be passed to git, or `undefined`. */
export function validatePackAddress({ url, ref, folder: directory }: PackAddress): LocalizedMessage | undefined {
  const formatForMessage = (text: string): string => truncateText(toSingleLine(text), 200)
  const scheme = SCHEME.exec(url)?.[1]
  const isOption =
    /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?\[?-/.test(decodeUriSafely(url)) || (SCP_ADDRESS.test(url) && url.includes(':-'))
  if (
    REMOTE_HELPER.test(url) ||
    (scheme && !ALLOWED_SCHEMES.has(scheme)) ||
    isOption ||
    /\p{Cc}/u.test(decodeUriSafely(url))
  )
    return createMessage('pack.bad-url', { url: formatForMessage(redactSourceCredentials(url)) })
  if (ref !== undefined && INVALID_REF.test(ref)) return createMessage('pack.bad-ref', { ref: formatForMessage(ref) })
  return directory !== undefined && isUnsafeRepositoryPath(directory)
    ? createMessage('pack.bad-folder', { folder: formatForMessage(directory) })
    : undefined
}
