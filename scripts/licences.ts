import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Metafile } from 'esbuild'

/** Returns the licence texts of all packages in `bundles`. Throws if a package has no licence file. */
export function formatLicences(bundles: readonly Metafile[]): string {
  const inputs = bundles.flatMap((bundle) => Object.keys(bundle.inputs))
  const packageDirectories = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []))
  const sections = [...packageDirectories].toSorted().map((directory) => {
    const { name, version, license } = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'))
    const files = readdirSync(directory).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    if (files.length === 0) throw new Error(`${name} has no licence file, so it cannot be bundled.`)
    const texts = files
      .toSorted()
      .map((file) => readFileSync(join(directory, file), 'utf8').replaceAll('\r\n', '\n').trim())
    return [`== ${name} ${version} (${license}) ==`, ...texts].join('\n\n')
  })
  return `${['The files in this directory contain code from these packages.', ...sections].join('\n\n')}\n`
}
