import { enterFixture } from './api.ts'
import { createLibraryFromEntries } from './live-values.ts'
import { createRepository } from './repository.ts'

/** Creates a fixture whose project is a git repository, with the snippets `#staged`, `#worktree` and `#branch`. */
export function createDiffFixture(options = {}) {
  const fixture = enterFixture()
  const entries = ['staged', 'worktree', 'branch'].map((diff) => ({
    tag: diff,
    vars: { x: { diff, ...options } },
    body: '{{x}}',
  }))
  fixture.writePersonalFile('core.yaml', createLibraryFromEntries(...entries))
  /** Expands `message`. Returns the text, the diff's heading, file list and patches, and the warnings. */
  async function sendMessage(message: string, config = {}, cwd?: string) {
    const { message: text, meta } = await (
      await fixture.createPlugin(config, cwd)
    ).hooks['message.beforeSend']({ message })
    const [fileList = '', ...patches] = text.split('\n\n')
    const [heading, ...files] = fileList.split('\n')
    return { text, heading, files, patches: patches.join('\n\n'), warnings: meta.steno.warnings }
  }
  return { ...fixture, ...createRepository(fixture.project), sendMessage }
}
