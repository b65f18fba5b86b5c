import { quoteExcerpt } from '../../core/text.ts'
import type { SKILLS_EN } from '../en/skills.ts'
import type { Translation } from '../template.ts'

export const SKILLS_ZH: Translation<typeof SKILLS_EN> = {
  'skill.bad-link': '这个链接指向所在仓库或插件之外，或指向其他类型的文件，所以没有被读取。请改用副本。',
  'skill.cannot-remove': ({ tag, file }) => `#${tag} 是技能。要移除它，请删除 ${file} 所在的目录。`,
  'skill.duplicate': ({ file }) => `${file} 与它同名，已使用那一个。两个都要用的话，请给其中一个改名。`,
  'skill.renamed': ({ tag }) => `这个来源里另有同名的技能或命令，所以它的标签是 #${tag}。`,
  'skill.no-description': '这个技能没有描述，所以不会提供给模型。请在文件开头的 front matter 里写上“description”。',
  'skill.imported': (_, { program }) =>
    `只复制了技能的正文和它的目录路径。想让模型把它当作技能来查找，请改用“${program} use <路径>”。`,
  'skill.no-file-modes': ({ name }, { program }) =>
    `共享包 ${quoteExcerpt(name)} 获取时没有保留可执行权限，技能里的脚本可能无法运行。请运行 ${program} sync 恢复。`,
  'plugin.bad-manifest': '这个清单不是有效的 JSON 对象，已被忽略。请修正它的语法。',
  'plugin.path-outside': ({ path }) =>
    `路径 ${quoteExcerpt(path)} 在插件或插件市场之外，所以没有被读取。请把文件移进来。`,
  'plugin.missing-path': ({ path }) => `路径 ${quoteExcerpt(path)} 不存在。请修正它，或把它从清单里删除。`,
  'plugin.remote': '这个插件不在插件市场的仓库里，已略去。请把它自己的仓库添加为共享包。',
  'plugin.inline-command': '这个命令没有对应的文件，已略去。请把它的文本移到 Markdown 文件里。',
  'plugin.agents': ({ plugin }) => `插件 ${quoteExcerpt(plugin)} 的子代理已略去。`,
  'plugin.hooks': ({ plugin }) => `插件 ${quoteExcerpt(plugin)} 的钩子已略去，不会运行。`,
  'plugin.mcp-servers': ({ plugin }) => `插件 ${quoteExcerpt(plugin)} 的 MCP 服务器已略去，不会启动。`,
}
