import { truncateText, quoteExcerpt } from '../../core/text.ts'
import type { Reader } from '../reader.ts'

type Listed = { number: number; name: string; scope: string; text: string }

/** Messages of rules and suggestions. */
export const RULES_EN = {
  'rule.saved': ({ rule, file }: { rule: string; file: string }) => `Saved the rule ${quoteExcerpt(rule)} in ${file}.`,
  'rule.moved': ({ rule, file }: { rule: string; file: string }) => `Moved the rule ${quoteExcerpt(rule)} to ${file}.`,
  'rule.known': ({ file }: { file: string }) => `That rule is in ${file} already.`,
  'rule.known-from-pack': ({ file, name }: { file: string; name: string }) =>
    `That rule is in ${file} already, from the pack ${name}.`,
  'rule.pack-label': ({ name }: { name: string }) => `pack ${name}, read-only`,
  'rule.pack-read-only': ({ name }: { name: string }, { program }: Reader) =>
    `That rule comes from the pack ${name}, so it is read-only. Change it in the pack and run "${program} sync --update", or run "${program} unuse ${name}".`,
  'rule.pack-missing': ({ name }: { name: string }, { program }: Reader) =>
    `The rules of the pack ${name} are not in this file, so no agent follows them. Run "${program} sync" to read and add them.`,
  'rule.pack-outdated': ({ name }: { name: string }, { program }: Reader) =>
    `These rules of the pack ${name} are not those of the locked commit. Run "${program} sync" to read and update them.`,
  'rule.pack-edited': ({ name }: { name: string }, { program }: Reader) =>
    `These rules of the pack ${name} were edited manually. Move your own lines out of the section, delete the section with its two markers, and run "${program} sync".`,
  'rule.removed': ({ rule, file }: { rule: string; file: string }) => `Removed ${quoteExcerpt(rule)} from ${file}.`,
  'rule.similar': ({ rule }: { rule: string }) => `A similar rule is there too: ${quoteExcerpt(rule)}`,
  'rule.not-ignored': 'git does not ignore that file. Add AGENTS.local.md to .gitignore to keep it to yourself.',
  'rule.not-found': ({ rule }: { rule: string }, { program }: Reader) =>
    `There is no rule ${quoteExcerpt(rule)}. "${program} rule list" shows them with their numbers.`,
  'rule.ambiguous': ({ rule, numbers }: { rule: string; numbers: number[] }) =>
    `${quoteExcerpt(rule)} matches the rules ${numbers.join(', ')}. Give its number.`,
  'rule.none': 'No rules yet. Start a message with "remember:" to save one.',
  'rule.no-project': 'There is no project here, so a rule can only be saved in the global scope.',
  'rule.link-changed': ({ file }: { file: string }) =>
    `${file} no longer resolves to the file that you confirmed. Try again.`,
  'rule.link-outside': ({ target }: { target: string }) =>
    `It links outside the project, to ${target}, so it was not modified. Choose another scope.`,
  'rule.over-budget': ({ size }: { size: number }) =>
    `The instruction files take ${size} KiB of dsh's 64 KiB budget. Above that limit, dsh omits or truncates them. Shorten this one, the largest.`,
  'rule.read-only': ({ file }: { file: string }) => `This dsh session is read-only, so ${file} was not modified.`,
  'rule.session-not-loaded':
    'dsh has not loaded this session, so its permission mode is not known. Send a message first, or answer under Settings → Steno → Rules.',
  'scope.project': 'project',
  'scope.local': 'local',
  'scope.global': 'global',
  'outcome.saved': ({ detail }: { detail: string }) => `Rule saved in ${detail}`,
  'outcome.known': ({ detail }: { detail: string }) => `That rule is in ${detail} already.`,
  'outcome.refused': ({ detail }: { detail: string }) => `Rule not saved. ${truncateText(detail, 600)}`,
  'outcome.pinned': 'The rule applies to this dsh session only. It is not saved in a rule file.',
  'outcome.skipped': 'Rule not saved.',
  'outcome.unanswered': ({ command }: { command: string }) =>
    `Rule not saved, because nobody confirmed it. To save it: ${command}`,
  'outcome.secret': 'Rule not saved, because it looks like a secret.',
  'suggestion.none': 'No suggestion is pending.',
  'suggestion.rule': ({ number, scope, text }: Listed) => `${number}. Rule (${scope}): ${text}`,
  'suggestion.term': ({ number, name, scope, text }: Listed) => `${number}. Term ${name} (${scope}): ${text}`,
  'suggestion.snippet': ({ number, name, scope, text }: Listed) => `${number}. Snippet ${name} (${scope}): ${text}`,
  'suggestion.with-days': ({ line, days }: { line: string; days: number }) => `${line} (said on ${days} days)`,
  'suggestion.how-to-answer': (_: unknown, { program }: Reader) =>
    `Answer with "${program} review accept <number>" or "${program} review skip <number>".`,
  'suggestion.not-waiting': ({ suggestion }: { suggestion: string }, { program }: Reader) =>
    `Suggestion ${quoteExcerpt(suggestion)} is not pending. "${program} review" lists the pending suggestions.`,
  'suggestion.skipped': ({ text }: { text: string }) =>
    `Skipped ${quoteExcerpt(text)}. It will not be suggested again.`,
  'suggestion.not-there': ({ scope, number, scopes }: { scope: string; number: number; scopes: string[] }) =>
    `Scope "${scope}" is not available for suggestion ${number}. Available scopes: ${scopes.join(', ') || 'none'}.`,
  'suggestion.skipped-since': 'Another suggestion has been skipped since, so this one cannot come back.',
  'outcome.secret-logged':
    "Rule not saved, because it looks like a secret. Steno masked what it recognized, which may not be all of it. dsh's own log holds what you typed, and newer dsh uploads that log by default, so rotate the secret.",
  'outcome.doubt': ({ program }: { program: string }) =>
    `Rule not saved, because it contains a suspected secret. If it is not a secret, save it with: ${program} rule add --not-secret <rule>`,
  'outcome.doubt-logged': ({ program }: { program: string }) =>
    `Rule not saved, because it contains a suspected secret. Steno masked what it recognized, which may not be all of it. dsh's own log holds what you typed, and newer dsh uploads that log by default, so rotate a real secret. If it is not a secret, save the rule with: ${program} rule add --not-secret <rule>`,
  'secret.doubt': ({ values }: { values: string[] }) =>
    `Nothing was saved, because the text contains a suspected secret: ${values.map(quoteExcerpt).join(', ')}. Name the variable that holds it instead.`,
  'secret.use-option': 'If it is not a secret, run the command again with --not-secret.',
  'option.not-secret': 'Save it even if it contains a suspected secret',
  'outcome.editing':
    'You chose to edit the rule first. It is saved only when you choose a scope above the message box.',
  'outcome.masked': ({ outcome }: { outcome: string }) =>
    `Steno masked a suspected secret in the message. dsh's own log holds what you typed, and newer dsh uploads that log by default, so rotate a real secret. ${outcome}`,
  'secret.ask-mask': 'The text below the rule may contain a secret. Mask it before the model sees it?',
  'secret.mask': 'Mask it',
  'secret.send-as-typed': 'It is not a secret',
  'help.rule-edit': 'Reword a rule, move it to another scope, or change its guards or paths',
  'rule.edited': ({ previous, rule, file }: { previous: string; rule: string; file: string }) =>
    `Replaced ${quoteExcerpt(previous)} with ${quoteExcerpt(rule)} in ${file}.`,
  'rule.edit-nothing': (_: unknown, { selectAdvice }: Reader) =>
    `Give the new text of the rule, or ${selectAdvice('another scope', { command: 'an option such as --global, --paths or --deny-command' })}.`,
  'rule.tag-refused': ({ reason }: { reason: string }) => `${reason} To keep a tag as text, put \\ before its #.`,
  'rule.tag-not-static': ({ tags }: { tags: string[] }) =>
    `A rule is fixed text, but ${tags.join(' ')} uses a value that changes, such as a command's output, a file or the date. Write the rule out in words.`,
  'rule.tag-untrusted': ({ tag }: { tag: string }) =>
    `#${tag} comes from a project that you have not trusted. Trust the project, or write the rule out in words.`,
  'rule.tag-secret': ({ tags }: { tags: string[] }) =>
    `The text of ${tags.join(' ')} contains a suspected secret. Write the rule out in words.`,
  'rule.similar-in-file': ({ rule, file }: { rule: string; file: string }) =>
    `A similar rule is in ${file}: ${quoteExcerpt(rule)}`,
  'rule.similar-pinned': ({ rule }: { rule: string }) =>
    `A similar rule is pinned to this session: ${quoteExcerpt(rule)}`,
  'rule.pinned-already': 'This session has that rule already',
  'suggestion.no-similar-rule': 'There is no such similar rule to replace. Choose a scope instead.',
  'option.replace': 'Replace the similar rule',
}
