import type { DIFF_EN } from '../en/diff.ts'
import type { Translation } from '../template.ts'

export const DIFF_ZH: Translation<typeof DIFF_EN> = {
  'diff.staged': '已暂存的改动',
  'diff.worktree': '未提交的改动',
  'diff.branch': '分支上的改动',
  'diff.since': ({ name, base }) => `${name}（相对 ${base}）`,
  'diff.summary': ({ name, count, omittedCount, truncatedCount }) =>
    [
      `${name}：${count} 个文件`,
      ...(omittedCount > 0 ? [`${omittedCount} 个未附内容`] : []),
      ...(truncatedCount > 0 ? [`${truncatedCount} 个被截断`] : []),
    ].join('，'),
  'diff.no-changes': ({ name }) => `${name}：无`,
  'diff.no-repository': ({ name }) => `${name}：不在 git 仓库中`,
  'diff.no-base': ({ name }) => `${name}：找不到基准分支`,
  'diff.truncated': ({ name, max, paths, count }) =>
    `${name}超过 ${max} 个字符（maxValueChars），以下文件被截断：${paths.join('、')}${count > paths.length ? `；另有 ${count - paths.length} 个已在消息中标出` : ''}`,
  'diff.too-many-files': ({ max }) => `改动的文件超过 ${max} 个。请把构建产物加入 .gitignore，或选择更近的 base。`,
  'diff.unknown-base': ({ base, similar }) =>
    `仓库中没有名为“${base}”的分支或提交。${similar && `是不是“${similar}”？`}`,
  'diff.no-merge-base': ({ base }) => `HEAD 与 base“${base}”没有共同的提交。`,
  'diff.unsafe-setting': ({ key }) =>
    `git 配置“${key}”可能让 git 运行程序或读取项目之外的文件。请把它从仓库配置中删除。`,
  'diff.git-failed': ({ cause }) => `git 出错：${cause}`,
}
