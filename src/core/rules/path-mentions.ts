// Finds the words of a prompt that can be file paths.

const MAX_PATH_LENGTH = 300
const URL = /\b[a-z]{2,10}:\/\/[!-~]*/gi
/** Chinese text has no spaces, so the ASCII run in `修改src/a.go的逻辑` is a candidate too. */
const WORD_PATTERNS = [/(?:\b[A-Za-z]:(?=[\\/]))?[\p{L}\p{N}_.@$+~()[\]/\\-]+/gu, /[\w.@$+~/\\-]+/g]
const EXTENSION = /\.[A-Za-z][A-Za-z\d]{0,11}$/
/** Matches words with a dot that are not file names, such as `Node.js` and `e.g`. */
const PROSE_WORD = /^(?:(?:node|next|nuxt|vue|react|nest|express|three|d3|chart)\.js|e\.g|i\.e)$/i

export interface PathMention {
  path: string
  /** It has the form of a file name. Otherwise it is a path only if it exists, since `and/or` has the same form. */
  isFileName: boolean
}

function trimPunctuation(word: string): string {
  const text = word.slice(word.indexOf('](') + 1).replace(/^[@([]+(?![^/]*[)\]]\/)/, '')
  return text.replace(/[.)\]/\\]+$/, '').replaceAll('\\', '/')
}

/** Returns the first `maxCount` distinct candidates of each pattern in `text`. */
export function findPathMentions(text: string, maxCount: number): PathMention[] {
  const textWithoutUrls = text.replace(URL, ' ')
  const mentions = new Map<string, PathMention>()
  for (const pattern of WORD_PATTERNS) {
    const maxSize = mentions.size + maxCount
    for (const [word] of textWithoutUrls.matchAll(pattern)) {
      if (mentions.size >= maxSize) break
      if (word.length > MAX_PATH_LENGTH || !/[./\\]|file/.test(word)) continue
      const path = trimPunctuation(word)
      const isFileName = (EXTENSION.test(path) && !PROSE_WORD.test(path)) || /(?:^|\/)[A-Z][a-z]+file$/.test(path)
      if (isFileName || /[/\\]/.test(word)) mentions.set(path, { path, isFileName })
    }
  }
  mentions.delete('')
  return [...mentions.values()]
}
