import { quoteExcerpt } from '../../core/text.ts'
import type { FILES_EN } from '../en/files.ts'
import type { Translation } from '../template.ts'

export const FILES_ZH: Translation<typeof FILES_EN> = {
  'file.not-utf8': '文件不是 UTF-8 编码。请另存为 UTF-8。',
  'file.unreadable': ({ cause }) => `无法读取文件（${cause}）。请检查它的权限和链接。`,
  'file.code-fence': '内容被包在 Markdown 代码块里。请删除前后的 ``` 行。',
  'file.left-alone': ({ cause }) => `${cause}文件未作改动，请手动编辑。`,
  'file.no-permission': ({ cause }) => `没有权限读取文件（${cause}）。请检查文件及其所在目录的权限。`,
  'file.link-loop': ({ cause }) => `符号链接形成了循环，无法读取文件（${cause}）。请修复或删除该链接。`,
  'file.long-path': ({ cause }) => `路径太长，无法读取文件（${cause}）。请使用更短的路径。`,
  'file.gone': ({ cause }) => `文件已被移动或删除，无法读取（${cause}）。请检查路径后重试。`,
  'file.busy': ({ cause }) => `文件正被其他程序占用，无法读取（${cause}）。请在那个程序中关闭它后重试。`,
  'file.too-many-open': ({ cause }) => `打开的文件太多，无法读取文件（${cause}）。请关闭一些程序后重试。`,
  'file.disk-error': ({ cause }) => `磁盘出错，无法读取文件（${cause}）。请检查磁盘或网络驱动器。`,
  'file.not-ordinary': '这个路径不是普通文件。请移走它，或换一个路径。',
  'file.too-large': '文件超过 16 MiB 的上限。请拆分成几个较小的文件。',
  'file.dangling': '这个链接指向的文件不存在。请修复或删除该链接。',
  'file.outside-project': ({ setting }) =>
    `这个文件实际位于项目之外，因此未读取。如果你信任它，请把它加入 ${setting}。`,
  'file.unset-variable': ({ name }) =>
    `环境变量 ${quoteExcerpt(name)} 未设置，因此未加载这个路径。请设置该变量，或写出完整路径。`,
  'file.listed-missing': ({ list }) => `${list} 中列出了这个路径，但它不存在。请创建它，或把它从列表中删除。`,
  'file.last-good-copy': ({ problem }) => `${problem}修复之前，将继续使用上一个有效的版本。`,
  'rule-text.secret': '这看起来像密钥，因此没有保存。请改写成保存它的变量名，例如 ${API_KEY}。',
  'rule-text.empty': '规则是空的。请写明希望模型怎么做。',
  'rule-text.too-long': ({ max }) => `一条规则最多 ${max} 个字符。请缩短。`,
  'rule-file.marker-shares-line': '规则区的标记与其他文字写在了同一行。请让它单独占一行。',
  'rule-file.second-start': ({ line }) =>
    `规则区在这里再次开始，但第 ${line} 行开始的规则区还没有结束。请删除其中一个标记。`,
  'rule-file.no-start': '规则区的结束标记没有对应的开始标记。请删除它，或在规则上方补回开始标记。',
  'rule-file.no-end': ({ owner }) => `从这里开始的规则区没有结束标记。请在规则下方添加一行 "<!-- end ${owner} -->"。`,
  'rule-file.unclosed': '这个代码块或注释没有闭合，新规则会被写进它里面。请先闭合它。',
  'rule-file.not-read-back': '这样修改后，规则将无法按原意解析。',
  'file.copy': ({ original }) =>
    `这个文件像是 ${quoteExcerpt(original)} 的副本，同名内容以原文件为准。请把需要的内容移到原文件后删除它，或给它改名。`,
  'file.copy-not-loaded': ({ original }) =>
    `这个文件像是 ${quoteExcerpt(original)} 的副本，因此未加载。请把需要的内容移到原文件后删除它，或给它改名。`,
  'file.txt-ending': ({ meant }) =>
    `文件名以 ".txt" 结尾，因此未加载。请改名为 ${quoteExcerpt(meant)}。文件管理器可能隐藏了这个扩展名。`,
  'file.more-problems': ({ max }) =>
    `这个文件中同一级别的问题超过 ${max} 个，其余的没有列出。请先修复这些问题，再重新检查。`,
  'file.too-many-lines': ({ max }) =>
    `文件中的行数超过 ${max.toLocaleString('en')} 的上限，未加载。请拆分成几个较小的文件。`,
  'file.too-many-values': ({ max }) =>
    `文件中的键和值的数量超过 ${max.toLocaleString('en')} 的上限，未加载。请拆分成几个较小的文件。`,
  'file.too-many-entries': ({ max }) =>
    `文件中的条目数超过 ${max.toLocaleString('en')} 的上限，未加载。请拆分成几个较小的文件。`,
  'file.too-many-aliases': ({ max }) =>
    `文件中的别名数超过 ${max.toLocaleString('en')} 的上限，未加载。请拆分成几个较小的文件。`,
  'file.too-many-marks': ({ max }) =>
    `文件中的 "#" 和 "{{" 的数量超过 ${max.toLocaleString('en')} 的上限，未加载。请拆分成几个较小的文件。`,
  'file.too-many-fields': ({ max }) =>
    `文件中的字段数超过 ${max.toLocaleString('en')} 的上限，未加载。请拆分成几个较小的文件。`,
  'file.too-many-workspaces': ({ max }) =>
    `文件中的工作空间数超过 ${max.toLocaleString('en')} 的上限，未加载。请拆分成几个较小的文件。`,
  'file.too-many-letters': ({ max }) =>
    `文件中的名称和别名的总字符数超过 ${max.toLocaleString('en')} 的上限，未加载。请拆分成几个较小的文件。`,
  'file.too-many-variables': ({ max }) =>
    `文件中的 "$" 和 "[[" 的数量超过 ${max.toLocaleString('en')} 的上限，未加载。请拆分成几个较小的文件。`,
}
