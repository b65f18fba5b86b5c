import { truncateText, quoteExcerpt } from '../../core/text.ts'
import type { RULES_EN } from '../en/rules.ts'
import type { Translation } from '../template.ts'

export const RULES_ZH: Translation<typeof RULES_EN> = {
  'rule.saved': ({ rule, file }) => `已把规则 ${quoteExcerpt(rule)} 保存到 ${file}。`,
  'rule.moved': ({ rule, file }) => `已把规则 ${quoteExcerpt(rule)} 移到 ${file}。`,
  'rule.known': ({ file }) => `${file} 中已有这条规则。`,
  'rule.known-from-pack': ({ file, name }) => `${file} 中已有这条规则，来自共享包 ${name}。`,
  'rule.pack-label': ({ name }) => `共享包 ${name}，只读`,
  'rule.pack-read-only': ({ name }, { program }) =>
    `这条规则来自共享包 ${name}，是只读的。请在共享包中修改后运行“${program} sync --update”，或运行“${program} unuse ${name}”。`,
  'rule.pack-missing': ({ name }, { program }) =>
    `这个文件里没有共享包 ${name} 的规则，模型不会遵守它们。请运行“${program} sync”查看并写入。`,
  'rule.pack-outdated': ({ name }, { program }) =>
    `共享包 ${name} 的这些规则与锁定的提交不一致。请运行“${program} sync”查看并更新。`,
  'rule.pack-edited': ({ name }, { program }) =>
    `共享包 ${name} 的这些规则被手动修改过。请把你自己的内容移到区段之外，连同两个标记删除该区段，再运行“${program} sync”。`,
  'rule.removed': ({ rule, file }) => `已从 ${file} 中删除 ${quoteExcerpt(rule)}。`,
  'rule.similar': ({ rule }) => `文件里还有一条相似的规则：${quoteExcerpt(rule)}`,
  'rule.not-ignored': 'git 没有忽略这个文件。如果不想提交它，请把 AGENTS.local.md 加入 .gitignore。',
  'rule.not-found': ({ rule }) => `没有规则 ${quoteExcerpt(rule)}。rule list 命令会列出所有规则及其编号。`,
  'rule.ambiguous': ({ rule, numbers }) => `${quoteExcerpt(rule)} 匹配第 ${numbers.join('、')} 条规则。请给出编号。`,
  'rule.none': '还没有规则。用“记住：”开头发一条消息即可保存。',
  'rule.no-project': '当前没有项目，规则只能保存到全局。',
  'rule.link-changed': ({ file }) => `${file} 已不再指向你确认过的文件。请重试。`,
  'rule.link-outside': ({ target }) => `这个文件链接到项目之外的 ${target}，因此不会写入。请换一个范围。`,
  'rule.over-budget': ({ size }) =>
    `指令文件共 ${size} KiB，dsh 的上限是 64 KiB，超出后会被丢弃或截断。这个文件最大，请精简它。`,
  'rule.read-only': ({ file }) => `当前会话是只读的，因此没有修改 ${file}。`,
  'rule.session-not-loaded':
    'dsh 还没有加载这个会话，无法确定它的权限模式。请先发一条消息，或到“设置 → Steno → 规则”中处理。',
  'scope.project': '当前项目',
  'scope.local': '仅自己',
  'scope.global': '全局',
  'outcome.saved': ({ detail }) => `规则已保存到 ${detail}`,
  'outcome.known': ({ detail }) => `${detail} 中已有这条规则。`,
  'outcome.refused': ({ detail }) => `规则没有保存。${truncateText(detail, 600)}`,
  'outcome.pinned': '这条规则只在本次会话中有效，不会写入规则文件。',
  'outcome.skipped': '未保存规则。',
  'outcome.unanswered': ({ command }) => `规则未经确认，没有保存。如需保存：${command}`,
  'outcome.secret': '内容像是密钥，规则没有保存。',
  'suggestion.none': '没有待处理的建议。',
  'suggestion.rule': ({ number, scope, text }) => `${number}. 规则（${scope}）：${text}`,
  'suggestion.term': ({ number, name, scope, text }) => `${number}. 术语 ${name}（${scope}）：${text}`,
  'suggestion.snippet': ({ number, name, scope, text }) => `${number}. 片段 ${name}（${scope}）：${text}`,
  'suggestion.with-days': ({ line, days }) => `${line}（有 ${days} 天说过）`,
  'suggestion.how-to-answer': (_, { program }) =>
    `用“${program} review accept <编号>”保存，或用“${program} review skip <编号>”跳过。`,
  'suggestion.not-waiting': ({ suggestion }) =>
    `建议 ${quoteExcerpt(suggestion)} 不在待处理列表中。review 命令会列出待处理的建议。`,
  'suggestion.skipped': ({ text }) => `已跳过 ${quoteExcerpt(text)}，不会再次建议。`,
  'suggestion.not-there': ({ scope, number, scopes }) =>
    `建议 ${number} 不能保存到范围“${scope}”。可用的范围：${scopes.join('、') || '无'}。`,
  'suggestion.skipped-since': '之后又跳过了别的建议，这一条无法恢复。',
  'outcome.secret-logged':
    '内容像是密钥，规则没有保存。Steno 已遮盖识别出的部分，但可能有遗漏。dsh 的日志里仍有你输入的原文，新版 dsh 默认会上传日志，请更换密钥。',
  'outcome.doubt': ({ program }) =>
    `内容含有疑似密钥，规则没有保存。如果不是密钥，可以这样保存：${program} rule add --not-secret <规则>`,
  'outcome.doubt-logged': ({ program }) =>
    `内容含有疑似密钥，规则没有保存。Steno 已遮盖识别出的部分，但可能有遗漏。dsh 的日志里仍有你输入的原文，新版 dsh 默认会上传日志，如果确实是密钥，请更换。如果不是，可以这样保存：${program} rule add --not-secret <规则>`,
  'secret.doubt': ({ values }) =>
    `没有保存，因为内容含有疑似密钥：${values.map(quoteExcerpt).join('、')}。请改写成保存它的变量名。`,
  'secret.use-option': '如果不是密钥，请加上 --not-secret 重新运行。',
  'option.not-secret': '即使含有疑似密钥也保存',
  'outcome.editing': '你选择了先编辑规则。在输入框上方选好范围后才会保存。',
  'outcome.masked': ({ outcome }) =>
    `Steno 已遮盖消息中的疑似密钥。dsh 的日志里仍有你输入的原文，新版 dsh 默认会上传日志，如果确实是密钥，请更换。${outcome}`,
  'secret.ask-mask': '规则下面的内容可能含有密钥，要在发给模型前遮盖吗？',
  'secret.mask': '遮盖',
  'secret.send-as-typed': '这不是密钥',
  'help.rule-edit': '修改规则的内容、范围、拦截条件或路径',
  'rule.edited': ({ previous, rule, file }) =>
    `已把 ${quoteExcerpt(previous)} 改为 ${quoteExcerpt(rule)}，保存在 ${file}。`,
  'rule.edit-nothing': (_, { selectAdvice }) =>
    `请给出规则的新内容，或${selectAdvice('另一个范围', { command: '一个选项，例如 --global、--paths、--deny-command' })}。`,
  'rule.tag-refused': ({ reason }) => `${reason}要把标签保留为文本，请在 # 前面加上 \\。`,
  'rule.tag-not-static': ({ tags }) =>
    `规则是固定的文字，但 ${tags.join(' ')} 用到了会变化的值，例如命令输出、文件或日期。请直接写出规则的内容。`,
  'rule.tag-untrusted': ({ tag }) => `#${tag} 来自你尚未信任的项目。请先信任该项目，或直接写出规则的内容。`,
  'rule.tag-secret': ({ tags }) => `${tags.join(' ')} 的正文含有疑似密钥。请直接写出规则的内容。`,
  'rule.similar-in-file': ({ rule, file }) => `${file} 中有一条相似的规则：${quoteExcerpt(rule)}`,
  'rule.similar-pinned': ({ rule }) => `本次会话固定了一条相似的规则：${quoteExcerpt(rule)}`,
  'rule.pinned-already': '本次会话已有这条规则',
  'suggestion.no-similar-rule': '没有可以替换的相似规则。请改为选择一个范围。',
  'option.replace': '替换相似的规则',
}
