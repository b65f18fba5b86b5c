import type { HISTORY_EN } from '../en/history.ts'
import type { Translation } from '../template.ts'

export const HISTORY_ZH: Translation<typeof HISTORY_EN> = {
  'write.changed': ({ file }) => `${file} 在磁盘上已被修改。`,
  'write.too-large': '修改后文件会超过 16 MiB 的上限。请改用另一个文件。',
  'write.dead-link': '这个链接指向的文件不存在。请修复或删除该链接。',
  'write.host-failed': ({ cause }) => `dsh 的文件服务未能保存此文件：${cause}`,
  'write.failed': ({ cause }) => `文件未保存（${cause}）。请检查磁盘空间和权限，并关闭占用它的程序。`,
  'write.state-failed': ({ cause }) =>
    `Steno 无法在这里写入自己的记录（${cause}），因此修改没有保存。请检查磁盘空间，以及此路径和所在目录的权限。`,
  'state.not-json': ({ file, backup }) =>
    `${file} 不是有效的 JSON，其中的记录不会生效。你可以手工修复它。Steno 替换它之前，会在 ${backup} 留一份副本。`,
  'state.invalid-rows': ({ file, backup, paths, count }) =>
    `${file} 中有无效的记录，已跳过：${paths.join('、')}${count > paths.length ? `……（共 ${count} 条）` : ''}。其余记录照常生效。Steno 重写该文件之前，会在 ${backup} 留一份副本。`,
  'write.keeps-changing': '另一个程序在不断修改这个文件，因此未保存。请重试。',
  'write.locked': ({ lock }) => `等待另一个进程解锁这个文件超时（60 秒）。如果没有其他 Steno 在运行，请删除 ${lock}。`,
  'undo.done': ({ summary, files }) => `已撤销“${summary}”，涉及文件：${files.join('、')}。`,
  'redo.done': ({ summary, files }) => `已重做“${summary}”，涉及文件：${files.join('、')}。`,
  'undo.not-applied': ({ summary, files }, { program }) =>
    `“${summary}”在这里不适用：${files.join('、')} 中没有这项修改，比如当前在另一个 git 分支上。没有改动任何文件，这条记录也仍然保留。要撤销其他修改，先用“${program} undo --list”查看编号，再用“${program} undo <编号>”。`,
  'redo.already-applied': ({ summary, files }) =>
    `${files.join('、')} 中已经有“${summary}”的结果。没有改动任何文件，这条记录也仍然保留。`,
  'undo.nothing': '这里没有可撤销的修改。',
  'redo.nothing': '这里没有可重做的修改。',
  'undo.unknown': ({ number }, { program }) =>
    `这里生效的文件没有编号为 ${number} 的修改。用“${program} undo --list”查看编号。`,
  'undo.not-a-number': ({ word }, { program }) => `“${word}”不是修改的编号。用“${program} undo --list”查看编号。`,
  'undo.list-or-number': '--list 和编号不能同时使用。',
  'undo.already': ({ number }, { program }) => `修改 ${number} 已经撤销。用“${program} redo ${number}”可以重做。`,
  'redo.already': ({ number }) => `修改 ${number} 没有被撤销，不需要重做。`,
  'undo.stale': '这项修改已在别处被撤销或重做，或者已不再保留。没有修改任何文件。',
  'undo.overlap': ({ summary }, { program }) =>
    `之后的编辑与“${summary}”冲突，因此没有撤销。请手动编辑这个文件。要撤销其他修改，先用“${program} undo --list”查看编号，再用“${program} undo <编号>”。`,
  'undo.no-copy': ({ summary }, { program }) =>
    `这个文件在“${summary}”之后又被修改过，而 Steno 没有当时的副本，因此没有撤销。请手动编辑这个文件。要撤销其他修改，先用“${program} undo --list”查看编号，再用“${program} undo <编号>”。`,
  'undo.deleted': ({ summary }, { program }) =>
    `这个文件在“${summary}”之后被删除了，因此没有撤销。请先恢复文件。要撤销其他修改，先用“${program} undo --list”查看编号，再用“${program} undo <编号>”。`,
  'redo.overlap': ({ summary }) =>
    `撤销“${summary}”之后这个文件又被修改过，两者无法合并，因此没有重做。请重新执行该修改，或手动编辑这个文件。`,
  'undo.damaged': (_, { program }) =>
    `这条修改记录已损坏或无法读取，因此没有撤销。请删除它，或先用“${program} undo --list”查看编号，再用“${program} undo <编号>”。`,
  'undo.list-empty': '这里生效的文件没有修改记录。',
  'undo.row': ({ number, summary, files, time }) =>
    `${number}. ${summary}（${files.join('、')}）${time && ` · ${time}`}`,
  'undo.row-undone': ({ number, summary, files, time }) =>
    `${number}. [已撤销] ${summary}（${files.join('、')}）${time && ` · ${time}`}`,
  'undo.help': '撤销这里生效的文件的最近一次修改，或指定编号的修改',
  'undo.help-list': '列出各项修改及其编号',
  'redo.help': '重做已撤销的修改',
}
