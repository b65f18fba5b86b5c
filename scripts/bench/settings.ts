import { needsBrowser, openSettings, openWebSession } from '../../test/support/browser.ts'
import { createDshFixture } from '../../test/support/dsh.ts'
import { generateGlossaryText, formatLibraryYaml, generateSnippets, generateTermNames } from './inputs.ts'
import { printHeading, compareAsyncCalls, printRow } from './measure.ts'

const ROW_SELECTOR = '[data-steno="settings"] .steno-row-head'

/** Returns a page script that measures the time from `action` until the first row starts with `expected`. */
const createTimingScript = (action: string, expected: string): string => `new Promise((resolve) => {
  const start = performance.now()
  const watcher = new MutationObserver(() => {
    if (!document.querySelector('${ROW_SELECTOR}')?.textContent.startsWith(${JSON.stringify(expected)})) return
    watcher.disconnect()
    resolve(performance.now() - start)
  })
  watcher.observe(document.body, { subtree: true, childList: true, characterData: true })
  ${action}
})`

const createClickScript = (name: string): string =>
  `;[...document.querySelectorAll('[role="dialog"] button')].find((button) => button.textContent === '${name}').click()`

const createTypingScript = (
  text: string,
): string => `const input = document.querySelector('[data-steno="settings"] input[type="search"]')
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, ${JSON.stringify(text)})
  input.dispatchEvent(new Event('input', { bubbles: true }))`

async function openSettingsVariant(snippetCount: number, termCount: number) {
  const fixture = await createDshFixture()
  const [entries, names] = [generateSnippets(snippetCount), generateTermNames(termCount)]
  fixture.writePersonalFile('core.yaml', formatLibraryYaml(entries))
  fixture.writePersonalFile('glossary/general.md', generateGlossaryText(names))
  const web = await openWebSession(fixture)
  const { page } = web
  await openSettings(page)
  return {
    selectTab: (tab: string) => page.getByRole('tab', { name: tab }).click(),
    async measureOpen() {
      await page.evaluate(createClickScript('General'))
      await page.waitForTimeout(300)
      return page.evaluate(createTimingScript(createClickScript('Steno'), ''))
    },
    async measureFilter(tab: string, round: number) {
      await page.waitForTimeout(300)
      const name = tab === 'Snippets' ? entries.at(-2 - round)!.tag : names.at(-2 - round)!
      return page.evaluate(createTimingScript(createTypingScript(name), tab === 'Snippets' ? `#${name}` : name))
    },
    close: () => web.close().then(() => fixture.close()),
  }
}

export async function benchmarkSettingsPage(): Promise<void> {
  if (needsBrowser.skip) return console.log(`\nThe settings page is not timed: ${needsBrowser.skip}`)
  const [large, small] = await Promise.all([openSettingsVariant(10_000, 5000), openSettingsVariant(50, 50)])
  printHeading(
    'The settings page, 10,000 snippets and 5,000 terms',
    'the same with 50 of each. Both have been read once',
  )
  for (const tab of ['Snippets', 'Glossary']) {
    for (const variant of [large, small]) await variant.selectTab(tab)
    printRow({
      name: `${tab}: open`,
      target: 2,
      ...(await compareAsyncCalls(
        3,
        () => large.measureOpen(),
        () => small.measureOpen(),
      )),
    })
    const filterTimings = await compareAsyncCalls(
      3,
      (round) => large.measureFilter(tab, round),
      (round) => small.measureFilter(tab, round),
    )
    printRow({ name: `${tab}: filter`, target: 2, ...filterTimings })
  }
  await Promise.all([large.close(), small.close()])
}
