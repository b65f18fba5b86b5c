/**
 * How a text writes string literals. `code` quotes them, `config` need not, `properties` is a `config` whose values
 * run to the end of the line, `translation` has UI labels as its values, and `unknown` may be any of these.
 */
export type LiteralSyntax = 'code' | 'config' | 'properties' | 'translation' | 'unknown'

const CODE_PATH =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyi?|rb|erb|php|go|rs|java|kts?|scala|groovy|gradle|swift|mm?|[ch](?:c|h|pp|xx)?|cs|fs|vb|dart|lua|p[lm]|r|jl|exs?|erl|hs|ml|clj|zig|nix|sql|tf|hcl|bicep|jsonnet|proto|graphql|prisma|ps1|s?css|html?)$/i
const CONFIG_PATH =
  /(?:\.(?:ya?ml|properties|ini|cfg|conf|config|toml|service|(?:ba|z)?sh|bat|cmd|[a-z]+rc)|(?:^|[\\/])(?:dockerfile|containerfile)(?:\.[\w-]+)?)(?:\.(?:example|sample|template|dist|j2|in))?$/i
const PROPERTIES_PATH = /\.(?:properties|ini|cnf|env(?:\.[\w-]+)?)$/i
const TRANSLATION_PATH =
  /(?:^|[\\/._-])(?:locales?|i18n|l10n|langs?|languages?|translations?)[\\/.]|messages[\w-]{0,10}\.properties$|strings\.xml$|\.(?:po|arb|xlf|xliff|resx|strings|ftl)$/i

export function detectLiteralSyntax(path: string | undefined): LiteralSyntax {
  if (path === undefined) return 'unknown'
  if (TRANSLATION_PATH.test(path)) return 'translation'
  if (CODE_PATH.test(path)) return 'code'
  if (PROPERTIES_PATH.test(path)) return 'properties'
  return CONFIG_PATH.test(path) ? 'config' : 'unknown'
}
