import { useEffect, useRef, useState } from 'react'
import type { OptionKey, OptionsResult } from '../../operations/settings/options.ts'
import { useRpcClient } from '../rpc-client.ts'
import { useSettingsPage, useSettingsQuery } from './context.ts'

type OptionConfig = OptionsResult['config']
type PendingValues = Partial<Record<OptionKey, unknown>>

function applyPendingValues(storedConfig: OptionConfig, pendingValues: PendingValues): OptionConfig {
  const config = structuredClone(storedConfig)
  for (const [key, value] of Object.entries(pendingValues)) {
    const [name = '', group] = key.split('.').toReversed()
    if (value !== undefined) Reflect.set(group ? Reflect.get(config, group) : config, name, value)
  }
  return config
}

/**
 * Returns the options, and the functions that change them. A new value is visible at once, and writes are sent in
 * order, so each change builds on the previous one even if that is not saved yet.
 */
export function useOptions() {
  const { mutate } = useSettingsPage()
  const { value: storedOptions, queryError } = useSettingsQuery('getOptions', {})
  const [pendingValues, setPendingValues] = useState<PendingValues>({})
  const pendingWriteCount = useRef(0)
  const lastWrite = useRpcClient().getPersistentRef<Promise<unknown>>('option write', Promise.resolve())
  // Each successful write reloads `storedOptions`.
  useEffect(() => {
    if (pendingWriteCount.current === 0) setPendingValues({})
  }, [storedOptions])

  async function enqueueWrite(sendRequest: () => Promise<unknown>): Promise<void> {
    pendingWriteCount.current++
    try {
      await (lastWrite.value = lastWrite.value.then(sendRequest, sendRequest))
    } catch (error) {
      if (pendingWriteCount.current === 1) setPendingValues({})
      throw error
    } finally {
      pendingWriteCount.current--
    }
  }
  return {
    options: storedOptions && { ...storedOptions, config: applyPendingValues(storedOptions.config, pendingValues) },
    queryError,
    /** An undefined `value` resets `key`. */
    saveOption: (key: OptionKey, value: unknown): Promise<void> => {
      setPendingValues((previous) => ({ ...previous, [key]: value }))
      return enqueueWrite(() => mutate('setOption', { key, value }))
    },
    resetAllOptions: (): Promise<void> => enqueueWrite(() => mutate('resetOptions', {})),
  }
}
