import { findMostSimilarRule } from '../../core/rules/compare.ts'
import { createGuard, formatGuardKind, type Guard, type GuardKind, GUARD_KINDS } from '../../core/rules/guard.ts'
import type { RuleScope } from '../../core/rules/rule.ts'
import { truncateText } from '../../core/text.ts'
import type { RuleGroup } from '../../operations/rules/forms.ts'
import { SuggestionForm } from '../composer/SuggestionPanel.tsx'
import { RpcError } from '../rpc-client.ts'
import { formatGuards } from '../rule-conditions.ts'
import { RulePreviewNotes, useRulePreview } from '../rule-preview.tsx'
import { useFormEdit, useSettingsPage, useSettingsQuery } from './context.ts'
import { Button, ErrorAlert, TextField, DiagnosticList, ListRow, Select } from './controls.tsx'
import { EditForm } from './EditForm.tsx'
import { HabitSearchSection } from './HabitSearch.tsx'

type RuleRow = RuleGroup['rules'][number]

/** The patterns of each guard kind, one on each line. */
type GuardFields = Partial<Record<GuardKind, string>>

function toGuardFields(guards: readonly Guard[]): GuardFields {
  return Object.fromEntries(
    GUARD_KINDS.map((kind) => [
      kind,
      guards.flatMap((guard) => (formatGuardKind(guard) === kind ? guard.pattern : [])).join('\n'),
    ]),
  )
}

function parseGuardFields(fields: GuardFields): Guard[] {
  return GUARD_KINDS.flatMap((kind) =>
    (fields[kind]?.match(/\S.*/g) ?? []).map((pattern) => createGuard(kind, pattern)),
  )
}

interface RuleValues extends GuardFields {
  text: string
  paths?: string
  scopedFile?: string | undefined
  scope: RuleScope
  oldText?: string
  oldLine?: number
  oldScope?: RuleScope
  version?: string
  /** The rules that the file had when the form was opened. */
  originalTexts?: string[]
}

function toRuleValues(
  { scope, version, rules }: Pick<RuleGroup, 'scope' | 'version' | 'rules'>,
  { text, line, guards, paths = [], scopedFile, version: ruleVersion }: RuleRow,
): RuleValues {
  return {
    text,
    scope,
    oldText: text,
    oldLine: line,
    oldScope: scope,
    ...toGuardFields(guards),
    paths: paths.join(', '),
    scopedFile,
    version: ruleVersion ?? version,
    originalTexts: rules.map((rule) => rule.text),
  }
}

/**
 * Finds the form's rule in `rules`. Rules have no id, so if `oldText` is missing, this falls back to a new rule with
 * similar text or on the same line.
 */
function findEditedRule(rows: RuleRow[], { oldText = '', oldLine, originalTexts, scopedFile }: RuleValues) {
  const rules = rows.filter((rule) => rule.scopedFile === scopedFile)
  if (scopedFile) return rules[0]
  const addedRules = rules.filter(({ text }) => !originalTexts?.includes(text))
  const expectedText = rules.some(({ text }) => text === oldText)
    ? oldText
    : findMostSimilarRule(
        oldText,
        addedRules.map(({ text }) => text),
      )
  const matches = rules.filter(({ text }) => text === expectedText)
  return matches.find(({ line }) => line === oldLine) ?? matches[0] ?? addedRules.find(({ line }) => line === oldLine)
}

const getRuleLocator = ({ oldText, oldLine, oldScope, scopedFile, version }: RuleValues) => ({
  scopedFile,
  oldText,
  oldLine,
  oldScope,
  version,
})

function RuleSummary({ rule: { text, guards, paths } }: { rule: RuleRow }) {
  const { t } = useSettingsPage()
  return (
    <span className="steno-fill steno-rule">
      {paths ? truncateText(text, 300) : text}
      <div className="steno-caption">
        {paths?.length ? `${t('rulePaths')}: ${paths.join(', ')}` : formatGuards(guards, t)}
      </div>
    </span>
  )
}

export function RulesTab() {
  const { t, callRpc, mutate } = useSettingsPage()
  const { value: ruleList, queryError } = useSettingsQuery('listRuleGroups', {})
  const edit = useFormEdit<RuleValues>('rule')
  const groups = ruleList?.groups ?? []
  const { preview: textPreview } = useRulePreview(callRpc, edit.values?.text)
  const preview = edit.values?.text === edit.values?.oldText ? undefined : textPreview
  const similarRule = preview?.choices.find(({ id }) => id === 'replace')?.similar

  if (edit.values) {
    const { text, scope, oldText, oldScope, paths = '' } = edit.values
    const guards = parseGuardFields(edit.values)
    const proposedGuards = (guards.length === 0 && !paths && textPreview?.proposedGuards) || []
    const reloadValues = async (): Promise<RuleValues> => {
      const group = (await callRpc('listRuleGroups', {})).groups.find((candidate) => candidate.scope === oldScope)
      const rule = group && edit.values && findEditedRule(group.rules, edit.values)
      if (group?.diagnostic) throw new RpcError('refused', group.diagnostic.message)
      if (!group || !rule) throw new RpcError('not-found', t('entryNotFound'))
      return toRuleValues(group, rule)
    }
    return (
      <EditForm<RuleValues>
        title={t(oldText === undefined ? 'newRule' : 'editRule')}
        edit={edit}
        onSave={({ values, initialValues }, { notSecret = false }) =>
          mutate('saveRuleForm', {
            text: values.text,
            scope: values.scope,
            guards: parseGuardFields(values),
            paths: values.paths === initialValues.paths ? undefined : values.paths,
            notSecret,
            ...getRuleLocator(values),
          })
        }
        onDelete={
          oldScope && ((initialValues) => mutate('saveRuleForm', { scope: oldScope, ...getRuleLocator(initialValues) }))
        }
        reloadValues={reloadValues}
        toNewEntry={() => ({
          values: { text, scope, paths, ...toGuardFields(guards) },
          initialValues: { text: '', scope },
        })}
      >
        <TextField
          label={t('rule')}
          rows={Math.max(2, text.split('\n').length)}
          value={text}
          onChange={(input) => edit.setValues({ text: input })}
        />
        {preview && <RulePreviewNotes preview={preview} t={t} />}
        {similarRule !== undefined && similarRule !== oldText && (
          <span className="steno-caption">{t('similarRuleExists', { rule: similarRule })}</span>
        )}
        <Select
          label={t('scope')}
          value={scope}
          onChange={(selectedScope) => edit.setValues({ scope: selectedScope })}
          choices={groups.map((group) => [group.scope, t(group.scope)])}
        />
        <span className="steno-caption">
          {paths ? scope === oldScope && edit.values.scopedFile : groups.find((group) => group.scope === scope)?.file}
        </span>
        <TextField
          label={t('rulePaths')}
          placeholder="src/**/*.go, docs/**"
          value={paths}
          onChange={(input) => edit.setValues({ paths: input })}
        />
        {proposedGuards.length > 0 && (
          <span className="steno-caption">
            <Button outline onClick={() => edit.setValues(toGuardFields(proposedGuards))}>
              {t('enforce')}
            </Button>{' '}
            {formatGuards(proposedGuards, t)}
          </span>
        )}
        <div role="group" aria-label={t('guards')} className="steno-guard-fields">
          <span className="steno-caption">{t('guards')}</span>
          {GUARD_KINDS.map((kind) => (
            <TextField
              key={kind}
              label={t(kind)}
              rows={1}
              isCode
              value={edit.values?.[kind] ?? ''}
              onChange={(input) => edit.setValues({ [kind]: input })}
            />
          ))}
        </div>
      </EditForm>
    )
  }

  return (
    <>
      <ErrorAlert text={queryError} />
      <HabitSearchSection />
      {!!ruleList?.pendingCount && <h3>{t('pendingCount', { count: ruleList.pendingCount })}</h3>}
      {ruleList?.suggestions.map((suggestion) => (
        <section key={suggestion.number} className="steno-form steno-pending" aria-label={t('suggestion')}>
          <SuggestionForm
            suggestion={suggestion}
            callRpc={callRpc}
            onAnswer={(input) => mutate('answerSuggestion', input)}
            t={t}
          />
        </section>
      ))}
      {groups.map(({ scope, file, rules, packRules, packDiagnostics, diagnostic, version }) => (
        <section key={scope} aria-label={t(scope)} className="steno-group">
          <div className="steno-bar">
            <h3>{t(scope)}</h3>
            <span className="steno-fill steno-caption" title={file}>
              {file}
            </span>
            <Button outline disabled={diagnostic !== null} onClick={() => edit.open({ text: '', scope })}>
              {t('newRule')}
            </Button>
          </div>
          <DiagnosticList diagnostics={diagnostic ? [diagnostic] : packDiagnostics} />
          <ul className="steno-rows">
            {rules.map((rule, index) => (
              <ListRow key={index} onOpen={() => edit.open(toRuleValues({ scope, version, rules }, rule))}>
                <RuleSummary rule={rule} />
              </ListRow>
            ))}
            {packRules.map((rule, index) => (
              <li
                key={`pack ${index}`}
                className="steno-item"
                title={rule.isManual ? file : (rule.scopedFile ?? t('packRuleReadOnly'))}
              >
                <RuleSummary rule={rule} />
                <span className="steno-badge">{t('ofSource', { source: rule.pack })}</span>
              </li>
            ))}
          </ul>
          {rules.length + packRules.length === 0 && <span className="steno-caption">{t('noRules')}</span>}
        </section>
      ))}
    </>
  )
}
