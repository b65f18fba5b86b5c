import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { ignoreSystemErrors } from '../fs/files.ts'

const CHUNK_BYTES = 65_536

/** Yields the lines of `file`, last first. A transcript can have gigabytes, so it is read on demand. */
export function* readLinesBackward(file: string, chunkBytes = CHUNK_BYTES): Generator<string> {
  const descriptor = ignoreSystemErrors(() => openSync(file, 'r'))
  if (descriptor === undefined) return
  try {
    let lineParts: Buffer[] = []
    for (let end = fstatSync(descriptor).size; end > 0; end -= chunkBytes) {
      let chunk = Buffer.alloc(Math.min(chunkBytes, end))
      readSync(descriptor, chunk, { position: end - chunk.length })
      for (let index = chunk.lastIndexOf('\n'); index !== -1; index = chunk.lastIndexOf('\n')) {
        yield Buffer.concat([chunk.subarray(index + 1), ...lineParts]).toString()
        lineParts = []
        chunk = chunk.subarray(0, index)
      }
      lineParts.unshift(chunk)
    }
    yield Buffer.concat(lineParts).toString()
  } finally {
    closeSync(descriptor)
  }
}
