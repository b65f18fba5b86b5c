import { createRequire } from 'node:module'
import type * as Csv from 'csv-parse/sync'
import type Handlebars from 'handlebars'
import type Picomatch from 'picomatch'
import type * as Pinyin from 'pinyin-pro'
import type * as Toml from 'smol-toml'
import type * as Unbash from 'unbash'

/** The Handlebars parser without the compiler and the runtime. */
export const HANDLEBARS_PARSER = 'handlebars/dist/cjs/handlebars/compiler/base.js'

interface Modules {
  'csv-parse/sync': typeof Csv
  [HANDLEBARS_PARSER]: typeof Handlebars
  picomatch: typeof Picomatch
  'smol-toml': typeof Toml
  'pinyin-pro': typeof Pinyin
  unbash: typeof Unbash
}

/** The bundler writes each module to its own file in `dist/lazy`, with the listed exports or with `all` of them. */
export const LAZY_EXPORTS = {
  'csv-parse/sync': ['parse', 'CsvError'],
  [HANDLEBARS_PARSER]: ['parse'],
  picomatch: 'all',
  'pinyin-pro': ['polyphonic'],
  'smol-toml': ['parse', 'TomlError'],
  unbash: ['parse', 'forEachChild'],
} as const satisfies {
  [K in keyof Modules]: 'all' | readonly (keyof Modules[K])[]
}

type Loaded<K extends keyof Modules> = (typeof LAZY_EXPORTS)[K] extends 'all'
  ? Modules[K]
  : Pick<Modules[K], (typeof LAZY_EXPORTS)[K][number] & keyof Modules[K]>

/** Loads a module on first use. The pinyin data takes 37 ms to load. */
export const lazy: <K extends keyof Modules>(name: K) => Loaded<K> = createRequire(import.meta.url)
