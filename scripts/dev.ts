// Starts dsh web with this checkout's build, in a temporary home. The mock model echoes its input.
import { spawn } from 'node:child_process'
import { join } from 'node:path'
import { createDshFixture } from '../test/support/dsh.ts'
import { readUtf8File, REPOSITORY_ROOT } from '../test/support/fixture.ts'
import { getRequestTexts } from '../test/support/model.ts'

const fixture = await createDshFixture({
  answer(request) {
    const messages = request.messages.slice(request.messages.findLastIndex(({ role }) => role === 'assistant') + 1)
    const promptTexts = getRequestTexts({ messages }).filter(
      (text) => !/^(?:<system-reminder>|Current runtime context)/.test(text),
    )
    return `The model received:\n\n${promptTexts.map((text) => text.replace(/^/gm, '> ')).join('\n\n')}`
  },
})
fixture.writePersonalFile('core.yaml', readUtf8File(join(REPOSITORY_ROOT, 'libs', 'en.yaml')))
fixture.writePersonalFile(
  'zh.yaml',
  readUtf8File(join(REPOSITORY_ROOT, 'libs', 'zh.yaml'))
    .replace('name: core', 'name: zh')
    .replace(/^ +aliases:.*\n/gm, ''),
)

const { url } = await fixture.startWebServer()
console.log(`dsh web: ${url}\nWorkspace to choose: ${fixture.project}\nLibraries: ${join(fixture.home, 'steno')}`)
console.log('Type "check this #review". Ctrl+C stops dsh and removes these directories.')
if (process.stdout.isTTY && !process.argv.includes('--no-open')) {
  const opener = process.platform === 'darwin' ? 'open' : process.platform === 'win32' ? 'explorer' : 'xdg-open'
  spawn(opener, [url], { stdio: 'ignore' }).on('error', () => console.log('Open the URL in a browser.'))
}
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void fixture.close())
