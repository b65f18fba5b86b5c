import { resolve } from 'node:path'
import { RuntimeState } from './runtime-state.ts'
import { Workspace } from './workspace.ts'

/** The entry point for adapters. A `Workspace` depends on `RuntimeState` only, which avoids an import cycle. */
export class StenoRuntime extends RuntimeState {
  /** Opens a snapshot of `cwd` for one request. If `cwd` is undefined, it contains only the personal files. */
  openWorkspace(cwd: string | undefined): Workspace {
    return new Workspace(this, cwd === undefined ? cwd : resolve(cwd))
  }
}
