import { RPC_OPERATIONS } from '../../src/adapters/rpc/index.ts'
import { runOperation } from '../../src/operations/operation.ts'
import { createUserContext } from '../../src/operations/request-context.ts'
import { StenoRuntime } from '../../src/operations/runtime.ts'

/** Returns a function that runs an RPC operation in process, in the project of `fixture`. */
export function createPageClient(fixture, context = createUserContext('en')) {
  const runtime = new StenoRuntime({ home: fixture.home, readSettings: true })
  return (name, input) => runOperation(RPC_OPERATIONS[name], runtime.openWorkspace(fixture.project), input, context)
}
