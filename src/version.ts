import manifest from '../package.json' with { type: 'json' }

export const version: string = manifest.version

/** Differs between any two builds that could read a file differently. In a bundle it is a hash of the source. */
export const build: string = version
