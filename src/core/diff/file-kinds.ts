// Recognises the files of a diff whose text tells a reviewer nothing.

const LOCK_FILE =
  /(?:^|\/)(?:[^/]*\.lock(?:b|file|\.json|\.hcl|\.ya?ml)?|(?:package|pnpm|conda)-lock\.(?:json|ya?ml)|npm-shrinkwrap\.json|go(?:\.work)?\.sum|package\.resolved|cartfile\.resolved|pylock(?:\.[\w-]+)?\.toml)$/i
const GENERATED_FILE =
  /\.(?:min\.(?:[cm]?js|css)|(?:[cm]?js|css|d\.[cm]?ts)\.map|pb\.(?:go|cc|h)|pb\.gw\.go|g\.dart|freezed\.dart|designer\.cs|generated\.\w+|tsbuildinfo)$|_pb2(?:_grpc)?\.pyi?$/i
const GENERATED_DIRECTORY =
  /^(?:.*?\/)??(?:node_modules|bower_components|__pycache__|\.?venv|site-packages|dist|\.next|\.nuxt|\.gradle|\.terraform|\.pnpm-store|\.tox)\//
/** A comment in the first lines of a file, as code generators write it. */
const GENERATED_MARKER =
  /^@@ -\S+ \+1[, ].*\n(?:.*\n){0,4}?[+ ] *(?:\/[/*]+|#|--|\*|<!--) *(?:@generated\b|(?:code|this file (?:is|was)) (?:auto-?|automatically )?generated\b.*\bdo not (?:edit|modify))/i

export function isLockFile(path: string): boolean {
  return LOCK_FILE.test(path)
}

/** Returns the outermost directory of dependencies or build output that contains `path`, with its final slash. */
export function findGeneratedDirectory(path: string): string | undefined {
  return GENERATED_DIRECTORY.exec(path)?.[0]
}

export function isGeneratedPath(path: string): boolean {
  return GENERATED_FILE.test(path) || GENERATED_DIRECTORY.test(path)
}

export function hasGeneratedMarker(hunks: string): boolean {
  return GENERATED_MARKER.test(hunks.slice(0, 1000))
}
