// Loads another tool's expander for `npm run bench -- engine`, from the ES module whose path is in STENO_BENCH_PEER.
import { pathToFileURL } from 'node:url'

type Expander = (text: string) => string

interface PeerModule {
  /** Registers `snippets`, which is not timed. The result replaces each `#tag` of a text, including nested tags. */
  createExpander: (snippets: { tag: string; body: string }[]) => Expander
}

/** Returns `undefined` if STENO_BENCH_PEER is not set. */
export async function loadPeerExpander(snippets: { tag: string; body: string }[]): Promise<Expander | undefined> {
  const path = process.env.STENO_BENCH_PEER
  if (!path) return undefined
  const { createExpander }: PeerModule = await import(pathToFileURL(path).href)
  return createExpander(snippets)
}
