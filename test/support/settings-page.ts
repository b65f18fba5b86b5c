import assert from 'node:assert/strict'
import type { Locator } from 'playwright-core'
import { readUtf8File } from './fixture.ts'
import { waitUntil } from './wait-until.ts'

/** Returns user actions for the settings page. `getRoot` returns the page's root locator once it is open. */
export function createSettingsActions(getRoot: () => Locator) {
  const getButton = (name, container = getRoot()) =>
    container.getByRole('button', { name, exact: typeof name === 'string' })
  const clickButton = (name, container?) => getButton(name, container).click()
  const getField = (name) =>
    getRoot().getByLabel(name, { exact: true }).and(getRoot().locator('input, textarea, select'))
  const selectTab = (name) => getRoot().getByRole('tab', { name }).click()
  const waitForFileContent = (file, expected) => waitUntil(() => assert.equal(readUtf8File(file), expected))
  async function saveForm(name = 'Save') {
    await clickButton(name)
    await getRoot().locator('form').waitFor({ state: 'detached' })
  }
  async function openForm(name) {
    await clickButton(name)
    await getRoot().locator('form').waitFor()
  }
  const triggerRefresh = () => getRoot().page().evaluate('dispatchEvent(new Event("focus"))')
  return { getButton, clickButton, getField, selectTab, waitForFileContent, saveForm, openForm, triggerRefresh }
}
