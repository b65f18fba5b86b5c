// Writes every generated file: dist/, plugin.json and the JSON Schemas.
// The npm script is not called "build": with that name, `npm install -g <git URL>` leaves a dangling symlink.
import { execFileSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { build, type BuildOptions, type Metafile, type Plugin } from 'esbuild'
import manifest from '../package.json' with { type: 'json' }
import { toJsonSchema } from '../src/adapters/json-schema.ts'
import { Config, createPlugin } from '../src/index.ts'
import { HANDLEBARS_PARSER, LAZY_EXPORTS } from '../src/lazy.ts'
import { LIBRARY_SCHEMA } from './library-schema.ts'
import { formatLicences } from './licences.ts'

process.chdir(join(import.meta.dirname, '..'))
rmSync('dist', { recursive: true, force: true })

const versionPlugin: Plugin = {
  name: 'version',
  setup: (bundler) =>
    bundler.onLoad({ filter: /src.version\.ts$/ }, () => ({
      contents: `export const version = '${manifest.version}'`,
    })),
}
const lazyFilesPlugin: Plugin = {
  name: 'lazy-files',
  setup: (bundler) =>
    bundler.onLoad({ filter: /src.lazy\.ts$/ }, () => ({
      contents: `import { createRequire } from 'node:module'
        const load = createRequire(import.meta.url)
        export const HANDLEBARS_PARSER = '${HANDLEBARS_PARSER}'
        export const lazy = (name) => load('./lazy/' + name.split('/')[0] + '.cjs')`,
    })),
}

const metafiles: Metafile[] = []
async function buildBundle(options: BuildOptions): Promise<void> {
  metafiles.push((await build({ ...options, metafile: true })).metafile)
}

// Every dependency is bundled. dsh hoists a plugin's dependencies, which shadows dsh's copy for other plugins.
const nodeOptions: BuildOptions = {
  bundle: true,
  // The `main` entry of jsonc-parser uses dynamic `require` calls that a bundler cannot resolve.
  mainFields: ['module', 'main'],
  platform: 'node',
  target: 'node24.22',
  plugins: [versionPlugin, lazyFilesPlugin],
}
await buildBundle({
  ...nodeOptions,
  entryPoints: ['src/index.ts'],
  outdir: 'dist',
  format: 'esm',
  charset: 'utf8',
  // Identifiers are not minified, so a stack trace in dsh names Steno's functions.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  // A CommonJS dependency needs `require` for Node's built-in modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'\nconst require = requireFrom(import.meta.url);",
  },
})

for (const [name, exports] of Object.entries(LAZY_EXPORTS)) {
  const contents =
    exports === 'all' ? `module.exports = require('${name}')` : `export { ${exports.join(', ')} } from '${name}'`
  await buildBundle({
    ...nodeOptions,
    stdin: { contents, resolveDir: '.' },
    outfile: `dist/lazy/${name.split('/')[0]}.cjs`,
    format: 'cjs',
    charset: 'utf8',
    minify: true,
    lineLimit: 500,
  })
}

// Startup dominates the CLI's run time, and minified CommonJS starts fastest.
await buildBundle({
  ...nodeOptions,
  entryPoints: { cli: 'src/adapters/cli/launcher.ts', 'cli-main': 'src/adapters/cli/index.ts' },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  minify: true,
  lineLimit: 500,
  define: { 'import.meta.url': '__filename' },
})
chmodSync('dist/cli.cjs', 0o755)

// `connect` copies this file into opencode's plugin directory.
await buildBundle({
  ...nodeOptions,
  entryPoints: { opencode: 'src/adapters/opencode/plugin.ts' },
  outdir: 'dist/agents',
  format: 'esm',
  charset: 'utf8',
})

// dsh loads the client bundle as one script that registers a module factory, and provides React.
const browserOptions = { bundle: true, minify: true, charset: 'utf8', target: 'es2023' } as const
await buildBundle({
  ...browserOptions,
  entryPoints: { client: 'src/client/index.tsx' },
  outdir: 'dist',
  format: 'cjs',
  jsx: 'automatic',
  external: ['react', 'react/jsx-runtime', 'react-dom'],
  banner: { js: `window.__ModuleLoader__.load({id:"${manifest.name}",factory(require){const module={exports:{}};` },
  footer: { js: 'return module.exports}})' },
  plugins: [
    {
      name: 'css-as-text',
      setup: (bundler) =>
        bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
          const { outputFiles } = await build({ ...browserOptions, entryPoints: [path], write: false })
          return { contents: outputFiles[0].text, loader: 'text' }
        }),
    },
  ],
})

// `connect` copies this file into a Claude Code plugin. A mod has no Node API.
await buildBundle({
  ...browserOptions,
  entryPoints: { 'claude-code': 'src/adapters/claude-code/mod.ts' },
  outdir: 'dist/agents',
  format: 'esm',
  minify: false,
})

writeFileSync('dist/THIRD-PARTY-LICENSES.txt', formatLicences(metafiles))

const tscPath = join('node_modules', 'typescript', 'bin', 'tsc')
const emitArgs = [
  '--noEmit',
  'false',
  '--declaration',
  '--emitDeclarationOnly',
  '--rootDir',
  'src',
  '--outDir',
  'dist/types',
]
execFileSync(process.execPath, [tscPath, ...emitArgs], { stdio: 'inherit' })
pruneUnreachableTypes('dist/types/index.d.ts')

const { properties, ...configSchema } = toJsonSchema(Config)
writeJson('config.schema.json', {
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'Steno settings',
  ...configSchema,
  properties: Object.assign({ $schema: { type: 'string' } }, properties),
})

writeJson('library.schema.json', LIBRARY_SCHEMA)

const plugin = await createPlugin({ config: { libraries: ['libs'] } })
writeJson('plugin.json', {
  apiVersion: 'dsh/plugin@1',
  id: plugin.id,
  name: plugin.name,
  version: plugin.version,
  description: manifest.description,
  license: manifest.license,
  runtime: { node: { entry: 'dist/index.js', factory: 'createPlugin' } },
  hooks: Object.keys(plugin.hooks),
  tools: plugin.tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
  skills: readdirSync('skills').map((file) => `skills/${basename(file)}`),
  configSchema: 'config.schema.json',
})

function writeJson(file: string, value: unknown): void {
  writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`)
}

function pruneUnreachableTypes(entry: string): void {
  const reachableFiles = new Set([join(entry)])
  for (const file of reachableFiles) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(/['"](\.[^'"]+)\.ts['"]/g)) {
      reachableFiles.add(join(file, '..', `${path}.d.ts`))
    }
  }
  for (const name of readdirSync('dist/types', { recursive: true, encoding: 'utf8' })) {
    const file = join('dist/types', name)
    if (file.endsWith('.d.ts') && !reachableFiles.has(file)) rmSync(file)
  }
}
