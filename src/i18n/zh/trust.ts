import type { TRUST_EN } from '../en/trust.ts'
import type { Translation } from '../template.ts'

export const TRUST_ZH: Translation<typeof TRUST_EN> = {
  'help.trust': '允许此项目的片段和术语覆盖你自己的',
  'help.untrust': '取消信任此项目，或指定路径的项目',
  'option.trust-list': '列出已信任和已批准的内容',
  'option.untrust-approval': '只撤回这一项批准；编号见 trust --list',
  'trust.used': ({ used }, { program }) =>
    `此项目未受信任。${used.join('、')} 的内容来自它的文件。要信任它，请运行 ${program} trust。`,
  'trust.withheld': ({ withheld }, { program }) =>
    `此项目未受信任，因此没有采用它定义的 ${withheld.join('、')}。要信任它，请运行 ${program} trust。`,
  'trust.used-and-withheld': ({ used, withheld }, { program }) =>
    `此项目未受信任。${used.join('、')} 的内容来自它的文件。没有采用它定义的 ${withheld.join('、')}。要信任它，请运行 ${program} trust。`,
  'trust.own-unread': '在此文件成功加载之前，不会采用未受信任项目的同类文件，以免它们遮蔽此文件中的名称。',
  'trust.granted': ({ root }) => `已信任 ${root}。它的片段和术语现在可以覆盖你自己的，文件改动后也是如此。`,
  'trust.replacing': ({ names }) => `以下名称现在以项目的为准：${names.join('、')}。`,
  'trust.revoked': ({ root }) => `已取消信任 ${root}。它可以添加片段和术语，但不能覆盖你自己的。`,
  'trust.was-not': ({ root }) => `${root} 本来就未受信任，没有任何改动。`,
  'trust.none': '还没有信任任何项目。',
  'trust.list-partial': ({ root }) => `${root} 未受信任，以下内容除外：`,
  'trust.list-personal': ({ root }) => `${root}（你自己的来源，适用于所有项目）`,
  'trust.list-source': ({ source }) => `  你添加的来源：${source}`,
  'trust.list-entries': ({ names, count }) =>
    `  你保存的条目：${names.join('、')}${count > names.length ? `……（共 ${count} 个）` : ''}`,
  'trust.list-approval': ({ id, approval, sources }) => `  ${id}  ${approval}（来自 ${sources.join('、')}）`,
  'trust.list-hash': ({ id }) => `  ${id}  旧版本留下的一项批准，未记录具体内容`,
  'trust.list-hint': (_, { program }) => `要撤回某项批准，请运行“${program} untrust --approval <编号>”。`,
  'trust.no-approval': ({ id }, { program }) => `没有编号为“${id}”的批准。可用“${program} trust --list”查看编号。`,
  'trust.one-approval': '--approval 只接受一个编号，不能同时指定项目。',
  'trust.approval-revoked': '已撤回这项批准。再次运行前会先询问你。',
  'trust.undo-trust': (_, { program }) =>
    `你上一步执行的是“${program} trust”，undo 不会撤销它。要取消信任，请运行“${program} untrust”。`,
  'trust.undo-untrust': (_, { program }) =>
    `你上一步执行的是“${program} untrust”，undo 不会撤销它。要恢复信任，请运行“${program} trust”。`,
  'trust.undo-earlier': ({ reason, number, summary }, { program }) =>
    `${reason}要撤销更早的那次改动（${summary}），请运行“${program} undo ${number}”。`,
  'trust.no-folder': ({ root }) => `${root} 的当前位置没有 .dsh/steno，无需信任。请在项目中运行此命令。`,
  'trust.is-trusted': '此项目已受信任。它的片段和术语可以覆盖你自己的。',
  'trust.is-untrusted': '此项目未受信任。它可以添加片段和术语，但不能覆盖你自己的。',
  'trust.grant': '信任此项目',
  'trust.revoke': '取消信任',
  'trust.settings-unread': ({ problem }) => `${problem}修好之前，自动识别保持关闭，也不会读取项目的 .dsh/steno。`,
  'link.into-git': '此路径链接到 .git 内部，因此不会读取。请删除该链接。',
  'link.no-library': '此路径指向的不是 .yaml 或 .yml 片段库，因此不会读取。请修正或删除该链接。',
  'link.no-glossary': '此路径指向的不是 .md 术语表，因此不会读取。请修正或删除该链接。',
  'link.refused': ({ file }) =>
    `此路径链接到 ${file}，因此不会改动。项目中的链接必须指向同类文件，且位于项目之内、.git 之外。请删除该链接，或改用真实路径。`,
}
