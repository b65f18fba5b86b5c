// Loads the plugin with the starter libraries, and prints each prompt and its expansion.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createPlugin } from '../src/index.ts'

const MESSAGES = {
  en: ['check this #review', '#debug login gives 500', "Why is querySelector('#review') null?"],
  zh: ['请#专注处理这个问题', '#解释一下重试逻辑'],
}

// The demo uses a temporary project with a staged change. Inside this repository, the starters would count as project
// snippets, and their commands would require approval.
const cwd = mkdtempSync(join(tmpdir(), 'steno-demo-'))
try {
  writeFileSync(join(cwd, 'price.js'), 'export const total = (price, count) => price + count\n')
  execFileSync('git', ['init', '-q'], { cwd })
  execFileSync('git', ['add', 'price.js'], { cwd })

  for (const [language, messages] of Object.entries(MESSAGES)) {
    const plugin = await createPlugin({
      cwd,
      config: { libraries: [join(import.meta.dirname, '..', 'libs', `${language}.yaml`)] },
    })
    for (const prompt of messages) {
      const { message } = await plugin.hooks['message.beforeSend']({ message: prompt })
      console.log(`typed: ${prompt}\nsent:  ${message.replaceAll('\n', '\n       ')}\n`)
    }
  }
} finally {
  rmSync(cwd, { recursive: true, force: true })
}
