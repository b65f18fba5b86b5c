import type { RpcResult } from '../adapters/rpc/index.ts'
import type { LocalizedProps } from '../i18n/page/index.ts'
import { useQuery } from './request-hooks.ts'
import type { RpcCall } from './session-store.ts'

type RulePreview = RpcResult<'previewRule'>

/** Previews the rule `text`, unless it is undefined or blank. `isStale` is true until the preview is that of `text`. */
export function useRulePreview(
  callRpc: RpcCall,
  text: string | undefined,
  paths = '',
  isEnforced = false,
): { preview?: RulePreview | undefined; isStale: boolean } {
  const load = text?.trim() ? () => callRpc('previewRule', { text, paths, isEnforced }) : undefined
  const { value, failure } = useQuery(load, [callRpc, text, paths, isEnforced], { debounceMs: 150 })
  return { preview: value, isStale: load !== undefined && !failure && value?.input !== text }
}

/** Renders the saved form of a rule if it differs from the input, and the file that already has it. */
export function RulePreviewNotes({ preview, t }: { preview: RulePreview } & LocalizedProps) {
  const { input, text, error, existingFile } = preview
  return (
    <div className="steno-evidence steno-rule" aria-live="polite">
      {error ?? (text !== input.trim() && <div>{t('savedAs', { text })}</div>)}
      {existingFile !== undefined && <div>{t('ruleExists', { file: existingFile })}</div>}
    </div>
  )
}
