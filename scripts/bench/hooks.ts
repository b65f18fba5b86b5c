import assert from 'node:assert/strict'
import { mkdirSync } from 'node:fs'
import { getStateRoot } from '../../src/store/fs/paths.ts'
import type { Fixture } from '../../test/support/fixture.ts'
import { generateGlossaryText, generateProse, generateSnippets, generateTermNames } from './inputs.ts'
import { compareAsyncCalls, printHeading, printRow, runEmptyNode } from './measure.ts'
import { PEAK_MEMORY_ENV, readPeakMemory } from './memory.ts'
import { createLibraryFixture, formatCount, runCliOrThrow } from './setup.ts'

const TARGET_SIZE = 500

export const createPromptEvent = (prompt: string) => ({ hook_event_name: 'UserPromptSubmit', prompt })
export const createToolEvent = (toolName: string, command: string) => ({
  hook_event_name: 'PreToolUse',
  tool_name: toolName,
  tool_input: { command },
})

/** Runs the hook in a new session, so that terms and rules are injected and the state is written. */
export function runCodexHook(fixture: Fixture, event: object, expectedOutput: RegExp, env?: Record<string, string>) {
  // The compile cache requires the state directory, which a user's first prompt creates.
  mkdirSync(getStateRoot(fixture.home), { recursive: true, mode: 0o700 })
  const input = JSON.stringify({ ...event, cwd: fixture.project, session_id: crypto.randomUUID() })
  const result = runCliOrThrow(fixture, ['hook', 'codex'], { input, env })
  assert.match(result.stdout, expectedOutput)
  return result
}

export async function benchmarkHooks(): Promise<void> {
  printHeading('One run of `dsh-steno hook codex`, with its peak memory', '`node -e 0`')
  for (const size of [50, TARGET_SIZE, 10 * TARGET_SIZE]) {
    const [entries, names] = [generateSnippets(size), generateTermNames(size)]
    const fixture = createLibraryFixture(entries)
    fixture.writePersonalFile('glossary/general.md', generateGlossaryText(names))
    const measureRow = async (name: string, event: object, expectedOutput: RegExp): Promise<void> => {
      const runHook = (env?: Record<string, string>) => runCodexHook(fixture, event, expectedOutput, env)
      const timings = await compareAsyncCalls(7, () => runHook(), runEmptyNode)
      printRow({
        name: `${name}, ${formatCount(size)} snippets and terms (${readPeakMemory(runHook(PEAK_MEMORY_ENV))})`,
        ...timings,
        ...(size === TARGET_SIZE && { target: 3 }),
      })
    }
    const prompt = `${generateProse('en', 200)} ${names[0]}`
    await measureRow(
      'a tag and a term',
      createPromptEvent(`${prompt} #${entries[0].tag}`),
      /<steno-expansions>.*<steno-glossary>/,
    )
    if (size !== TARGET_SIZE) continue
    await measureRow('a term', createPromptEvent(prompt), /<steno-glossary>/)
    await measureRow('a tool call', createToolEvent('Bash', 'npm test'), /^$/)
  }
}
