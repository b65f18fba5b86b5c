import type { ComponentType } from 'react'
import { type LocalizedProps, PAGE_TRANSLATORS } from '../i18n/page/index.ts'
import { STENO_COMMANDS } from './command-names.ts'
import { DraftPreviewPanel } from './composer/DraftPreview.tsx'
import { RunningStatus } from './composer/LiveNotes.tsx'
import { PinChips } from './composer/PinChips.tsx'
import { SessionSwitches } from './composer/SessionSwitches.tsx'
import { SuggestionPanel } from './composer/SuggestionPanel.tsx'
import { TagMenu } from './composer/TagMenu.tsx'
import { UnsentMessages } from './composer/UnsentMessages.tsx'
import type { ClientContext } from './dsh.ts'
import { useObservable } from './hooks.ts'
import { withRowRegistry } from './host.ts'
import { HashIcon } from './icons.tsx'
import { RpcClient, RpcClientContext, LOCALE_NAMESPACE } from './rpc-client.ts'
import { CurrentSessionTracker } from './settings/current-session.ts'
import { SettingsPage } from './settings/SettingsPage.tsx'
import { CommandProgress } from './TaskProgress.tsx'
import { BlockedCalls } from './transcript/BlockedCalls.tsx'
import { DockedCommandReply, CommandReplyRow } from './transcript/CommandReply.tsx'
import { registerSentRows, SENT_ROW_KIND } from './transcript/sent-rows.ts'
import { SentRow } from './transcript/SentRow.tsx'
import { UnsupportedNotice } from './transcript/UnsupportedNotice.tsx'
import styles from './styles/index.css'

// A missing service in this list, or an exception from `apply`, would crash dsh's whole page.
export const inject = ['slots', 'locale', 'connection', 'sessions']

function runAndLogErrors(action: () => void): void {
  try {
    action()
  } catch (error) {
    console.error('dsh-steno:', error)
  }
}

export function apply(ctx: ClientContext): void {
  runAndLogErrors(() => {
    const client = new RpcClient(ctx)
    ctx.effect(() => ctx.locale.register(LOCALE_NAMESPACE, { en: { language: 'en' }, zh: { language: 'zh' } }))
    ctx.effect(() => {
      const style = Object.assign(document.createElement('style'), { textContent: styles })
      style.dataset['plugin'] = 'dsh-steno'
      document.head.append(style)
      return () => style.remove()
    })
    ctx.effect(() => {
      const confirmUnload = (event: Event): void => {
        if (client.dirtyFormKeys.size > 0) event.preventDefault()
      }
      addEventListener('beforeunload', confirmUnload)
      return () => removeEventListener('beforeunload', confirmUnload)
    })

    function mountSlot<P extends object>(
      slotName: string,
      entry: object,
      Component: ComponentType<P & LocalizedProps>,
    ): void {
      function ConnectedComponent(props: P & LocalizedProps) {
        const locale = useObservable(client.locale)
        const dshLanguage = props.t('language') === 'zh' ? 'zh' : 'en'
        return (
          <RpcClientContext.Provider value={client}>
            <Component {...props} t={PAGE_TRANSLATORS[locale === 'en' || locale === 'zh' ? locale : dshLanguage]} />
          </RpcClientContext.Provider>
        )
      }
      ctx.slots.inject(slotName, () =>
        ctx.slots.register({ name: slotName, locale: LOCALE_NAMESPACE, ...entry }, ConnectedComponent),
      )
    }
    mountSlot('conversation.input.overlay', { id: 'steno-menu' }, TagMenu)
    // dsh's goal bar has order 10. Its queue has order 20, and is drawn attached to the message box.
    mountSlot('conversation.input.dock', { id: 'steno-unsent', order: 11 }, UnsentMessages)
    mountSlot('conversation.input.dock', { id: 'steno-blocked', order: 11 }, BlockedCalls)
    mountSlot('conversation.input.dock', { id: 'steno-pins', order: 12 }, PinChips)
    mountSlot('conversation.input.dock', { id: 'steno-habits', order: 13 }, CommandProgress)
    mountSlot('conversation.input.dock', { id: 'steno-running', order: 14 }, RunningStatus)
    mountSlot('conversation.input.dock', { id: 'steno-unsupported', order: 15 }, UnsupportedNotice)
    mountSlot('conversation.input.dock', { id: 'steno-reply', order: 16 }, DockedCommandReply)
    mountSlot('conversation.input.dock', { id: 'steno-offers', order: 17 }, SuggestionPanel)
    mountSlot('conversation.input.dock', { id: 'steno-preview', order: 18 }, DraftPreviewPanel)
    mountSlot('conversation.input.left', { id: 'steno-switches', order: 90 }, SessionSwitches)
    mountSlot('conversation.input.overlay', { id: 'steno-chat' }, CurrentSessionTracker)
    mountSlot('settings.section', { id: 'steno', order: 60, label: () => 'Steno' }, SettingsPage)
    mountSlot('settings.section.icon', { id: 'steno' }, () => <HashIcon />)
    mountSlot('plugins.bundle.config', { key: 'dsh-steno' }, SettingsPage)
    for (const key of STENO_COMMANDS) mountSlot('conversation.chat.commandview', { key }, CommandReplyRow)
    mountSlot('conversation.chat.node', { key: SENT_ROW_KIND }, SentRow)
    withRowRegistry(ctx, (registry, placement) => runAndLogErrors(() => registerSentRows(registry, placement)))
  })
}
