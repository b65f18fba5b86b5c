// Captures the screenshots of the README and the docs in dsh web. Requires pngquant to compress them.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { needsBrowser, openSettings, openWebSession, type WebSession } from '../test/support/browser.ts'
import { createDshFixture } from '../test/support/dsh.ts'
import { readUtf8File, REPOSITORY_ROOT } from '../test/support/fixture.ts'

if (needsBrowser.skip) throw new Error(needsBrowser.skip)

const SCENES = [
  {
    language: 'en',
    locale: 'en-US',
    suffix: '',
    teamSnippet:
      '{ tag: release, description: Our release checklist, body: "Prepare release {{version}}: changelog, tag, smoke test." }',
    glossary: '## canary\n- definition: The first servers that get a new release.\n',
    partialInput: 'check this #re',
    draft: '#debug login gives 500 on the canary',
  },
  {
    language: 'zh',
    locale: 'zh-CN',
    suffix: '-zh',
    teamSnippet: '{ tag: 发版, description: 团队的发版清单, body: "准备发布 {{版本}}：更新日志、打标签、冒烟测试。" }',
    glossary: '## 灰度\n- 定义：先拿到新版本的那批服务器。\n',
    partialInput: '请#z',
    draft: '#排查 灰度环境登录返回 500',
  },
]

/** Saves the bounding box of `selectors`, plus a margin, as `docs/pictures/<name>.png`. */
async function captureScreenshot({ page }: WebSession, name: string, selectors: string[]): Promise<void> {
  for (const selector of selectors) await page.locator(selector).waitFor()
  await page.waitForTimeout(500)
  const boxes = await Promise.all(selectors.map(async (selector) => (await page.locator(selector).boundingBox())!))
  const [x, y] = [Math.min(...boxes.map((box) => box.x)) - 16, Math.min(...boxes.map((box) => box.y)) - 8]
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + 16 - x
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + 6 - y
  const path = join(REPOSITORY_ROOT, 'docs', 'pictures', `${name}.png`)
  const input = await page.screenshot({ clip: { x, y, width, height } })
  writeFileSync(path, execFileSync('pngquant', ['--nofs', '--strip', '-'], { input }))
}

for (const { language, locale, suffix, teamSnippet, glossary, partialInput, draft } of SCENES) {
  const fixture = await createDshFixture()
  fixture.writePersonalFile('core.yaml', readUtf8File(join(REPOSITORY_ROOT, 'libs', `${language}.yaml`)))
  fixture.writePersonalFile('glossary/general.md', glossary)
  fixture.trustProject()
  fixture.writeProjectFile('team.yaml', `entries: [${teamSnippet}]`)
  const web = await openWebSession(fixture, { locale, deviceScaleFactor: 1.5, viewport: { width: 1200, height: 1000 } })
  await web.type('Hello')
  await web.submitPrompt()
  await web.type(partialInput)
  await captureScreenshot(web, `menu${suffix}`, ['.steno-menu', '[data-composer-card]'])
  await web.type(draft)
  await captureScreenshot(web, `preview${suffix}`, ['[data-steno="preview"]', '[data-composer-card]'])
  await web.fill('')
  await openSettings(web.page)
  await web.page.locator('.steno-row-head').first().waitFor()
  await captureScreenshot(web, `settings${suffix}`, ['[role="dialog"]'])
  await web.close()
  await fixture.close()
}
