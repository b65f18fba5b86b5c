import type { PACKS_EN } from '../en/packs.ts'
import type { Translation } from '../template.ts'

export const PACKS_ZH: Translation<typeof PACKS_EN> = {
  'did.sync': ({ names }) => `锁定 ${names.join('、')} 的版本`,
  'did.pack-rules': ({ name }) => `写入 ${name} 的规则`,
  'pack.fetching': ({ name, source }) => `正在从 ${source} 获取 ${name}…`,
  'pack.bad-url': ({ url }) =>
    `“${url}”不是受支持的 git 地址。请使用 https、http、ssh、git 或 file 地址，或仓库的路径。`,
  'pack.bad-ref': ({ ref }) => `“${ref}”不是有效的分支、git 标签或提交。请把地址写成 URL#ref 或 URL#ref:directory。`,
  'pack.bad-folder': ({ folder }) => `“${folder}”不是仓库内的目录。请从仓库根目录写起，不要使用“..”。`,
  'pack.credentials': ({ source }) =>
    `${source} 含有密码或令牌，而项目设置会与他人共享。请把它从地址中去掉，改用 git 凭据助手或 ssh 密钥登录。`,
  'pack.no-git': '获取共享包需要 git，但没有找到。请安装 git 并加入 PATH，然后重试。',
  'pack.git-failed': ({ said }) => `git 无法获取共享包。请检查地址、网络和 git 凭据。git 的输出：${said}`,
  'pack.interrupted': '获取尚未完成就被中断了。',
  'pack.stalled': ({ seconds }) => `服务器 ${seconds} 秒没有响应，获取已超时。请检查网络后重试。`,
  'pack.too-large':
    '共享包超出了限制：10,000 个文件、文件共 64 MiB、下载 256 MiB。请用 URL#ref:directory 指定一个目录，或把它放进单独的仓库。',
  'pack.no-default-branch': '仓库是空的，或没有默认分支。请先推送提交，或用 URL#branch 指定分支。',
  'pack.no-ref': ({ ref }) => `仓库中没有名为“${ref}”的分支或 git 标签。请检查地址中 # 后面的名称。`,
  'pack.no-commit': ({ commit }, { program }) =>
    `仓库中没有提交 ${commit}。如果历史被改写过，可用“${program} sync --update”锁定最新的提交。`,
  'pack.no-folder': ({ folder, commit }) => `仓库的提交 ${commit} 中没有目录“${folder}”。请检查地址中的目录。`,
  'pack.not-stored': ({ cause }) =>
    `无法保存共享包（${cause}）。请检查磁盘空间和权限，并确认其中没有仅大小写不同的文件。`,
  'pack.skipped': ({ name, count, paths }) =>
    `链接、子模块和不安全的路径不会被获取。${name} 中有 ${count} 个：${paths.join('、')}${count > paths.length ? '……' : '。'}`,
  'pack.not-replaced': ({ name, from }, { selectAdvice }) =>
    `更新未经确认，${name} 仍锁定在 ${from}。${selectAdvice('', { command: '加上 --yes 可直接应用。' })}`,
  'pack.state-lock-conflict': (_, { program }) => `锁文件有合并冲突：请运行 ${program} sync --update`,
  'pack.state-rules-pending': (_, { program }) => `规则等待批准：请运行 ${program} sync`,
  'pack.state-commands-pending': ({ name, count }, { program }) =>
    `${count} 项命令和文件等待批准：可用 ${program} use ${name} --verbose 查看`,
  'pack-tags.not-fetched': ({ tags, pack }, { program, selectAdvice }) =>
    `#${tags.join('、#')} 没有展开：共享包 ${pack} 锁定的提交还不在这台机器上。${selectAdvice(`请运行 ${program} sync 获取。`, { page: '请在“设置 → Steno → 来源”中点“拉取”。' })}`,
  'pack-tags.lock-conflict': ({ tags, pack }, { program }) =>
    `#${tags.join('、#')} 没有展开：共享包 ${pack} 的锁定记录有合并冲突。请运行 ${program} sync --update 修复。`,
  'pack-tags.untrusted': ({ tags }, { program }) =>
    `#${tags.join('、#')} 没有展开：此项目尚未被信任，它的共享包还不在这台机器上。请先运行 ${program} trust，再运行 ${program} sync 获取。`,
  'pack-tags.unknown': ({ tags, pack }, { program, selectAdvice }) =>
    `共享包 ${pack} 还不在这台机器上，其中可能定义了 #${tags.join('、#')}。${selectAdvice(`请运行 ${program} sync 获取。`, { page: '请在“设置 → Steno → 来源”中点“拉取”。' })}`,
  'lock.conflict': (_, { program }) =>
    `此锁文件含有合并冲突标记。运行“${program} sync --update”即可用最新的提交修复它。`,
  'lock.damaged': (_, { program }) =>
    `此锁文件不是 Steno 写入的 JSON。请从 git 恢复，或删除后运行“${program} sync”以锁定最新的提交。`,
  'lock.newer': '此锁文件由更新版本的 Steno 写入。请升级 Steno。',
  'lock.bad-pin': ({ source }, { program }) =>
    `${source} 的锁定记录需要完整的提交哈希；如有目录，必须在仓库内。请删除这条记录，然后运行“${program} sync”。`,
  'lock.twice': ({ source }) => `${source} 被锁定到了两个提交。请删除其中一个。`,
  'lock.link': (_, { program }) => `此锁文件链接到项目之外，因此未被使用。请删除链接，然后运行“${program} sync”。`,
  'pack-rules.markers':
    '此处的“steno pack”标记不成对。每个共享包应有一个开始标记和一个结束标记，各占一行；也可以删除整个区段。',
  'pack-rules.edited': ({ name }, { program }) =>
    `${name} 的规则在此处被手动修改过，因此没有写入新规则。请把你自己的内容移到区段之外，连同两个标记删除该区段，再运行“${program} sync”。`,
  'pack-rules.too-long': ({ size }) =>
    `这些规则共 ${size} 字节，超过了 32 KiB 的限制（dsh 读取上限的一半）。请在共享包中精简。`,
  'pack-rules.section-removed': ({ name, file }) => `${name} 的规则已从 ${file} 里移除。`,
  'pack-rules.left': ({ name, file, line }) =>
    `${name} 的规则被手动修改过，因此仍保留在 ${file} 第 ${line} 行起。如不再需要，请在该文件中删除。`,
  'pack-rules.orphaned': ({ name }) =>
    `这些规则来自已不再使用的共享包 ${name}，但模型仍会遵守。如不再需要，请删除这一段。`,
  'pack-rules.ask': ({ name, file }) => `要把 ${name} 的这些规则写入 ${file} 吗？`,
  'pack-rules.ask-remove': ({ name, file }) => `${name} 已没有规则。要从 ${file} 中删除它的区段吗？`,
  'pack-rules.written': ({ name, file }) => `已把 ${name} 的规则写入 ${file}。`,
  'pack-rules.removed': ({ name, file }) => `已从 ${file} 中删除 ${name} 的规则。`,
  'pack-rules.waiting': ({ name, file }, { program }) =>
    `${file} 中 ${name} 的规则不是最新的；未经你批准，没有写入任何内容。请运行“${program} sync”查看并确认，或运行“${program} sync --rules”直接接受。`,
  'confirm.yes': '是',
  'confirm.no': '否',
  'confirm.prompt': ({ question }) => `${question} [y/N]`,
  'sync.help': '获取所用共享包的锁定提交，并询问是否写入其规则',
  'sync.help-update': '显示最新提交带来的变化，确认后锁定',
  'sync.help-dry-run': '只显示变化，不写入锁文件和规则',
  'sync.help-yes': '不经询问直接应用共享包的更新',
  'sync.help-rules': '不经询问直接写入共享包的规则',
  'sync.none': (_, { program }) => `这里没有使用任何共享包。可用“${program} use <git URL>”添加。`,
  'sync.unknown': ({ name, names }) =>
    `这里没有使用名为“${name}”的共享包。${names.length > 0 ? `现有的共享包：${names.join('、')}。` : ''}`,
  'sync.current': ({ name, commit }) => `${name} 已就绪，版本为 ${commit}。`,
  'sync.fetched': ({ name, commit }) => `已获取 ${name}，版本为 ${commit}。`,
  'sync.pinned': ({ name, commit }) => `已获取 ${name} 并锁定到 ${commit}。`,
  'sync.updated': ({ name, from, commit }) => `已把 ${name} 从 ${from} 更新到 ${commit}。`,
  'sync.ask-update': ({ name, from, commit }) => `要把 ${name} 从 ${from} 更新到 ${commit} 吗？`,
  'sync.ask-lock': ({ name, commit }) => `要把 ${name} 锁定到 ${commit} 吗？`,
  'sync.would-update': ({ name, from, commit }) => `${name} 将从 ${from} 更新到 ${commit}。`,
  'sync.would-lock': ({ name, commit }) => `${name} 将锁定到 ${commit}。`,
  'sync.not-updated': ({ name, commit }) =>
    `更新未经确认，${name} 没有更新到 ${commit}。加上 --dry-run 可查看变化，加上 --yes 可直接应用。`,
  'sync.summary': '全部变化的概要',
  'sync.truncated': ({ shownCount, lineCount }) =>
    `差异共 ${lineCount} 行，这里只显示前 ${shownCount} 行。要查看全部内容，请先拒绝，再到“设置 → Steno → 来源”中更新，或在终端里用 dsh-steno 更新。`,
  'sync.shadows': ({ name, file }) => `会遮蔽你在 ${file} 中的 ${name}`,
  'sync.shadowed': ({ names }) => `遮蔽了你的 ${names.join('、')}`,
  'sync.failed': ({ name, cause }) => `${name} 未能同步。${cause}`,
  'sync.untrusted': (_, { program }) =>
    `此项目尚未被信任，因此不会为它获取任何内容。请先查看它的 .dsh/steno 目录，再运行“${program} trust”和“${program} sync”。`,
  'sync.rules-failed': ({ name, cause }) => `${name} 的规则未写入。${cause}`,
  'sync.incomplete': ({ names }) => `以下共享包未完成同步：${names.join('、')}。已成功的部分均已保留。`,
  'sync.not-compared': ({ name }) => `无法读取 ${name} 的旧提交，因此它的全部内容都列为新增。`,
  'sync.no-changes': '片段、技能、术语、规则和命令都没有变化。',
  'sync.snippets': '片段：',
  'sync.skills': '技能及其文件：',
  'sync.terms': '术语：',
  'sync.rules': '规则：',
  'sync.commands': '命令和文件（需要单独批准）：',
  'sync.more': ({ count }, { program }) =>
    `另有 ${count} 项未列出。下次用“${program} sync --update --verbose”可列出全部变化。`,
  'sync.help-verbose': '显示全部变化',
  'pack-rules.same-name': ({ name }) =>
    `有两个共享包都叫 ${name}，而每个都需要自己的区段。请在设置中为其中一个指定不同的“name”。`,
  'sync.unsound': (_, { program }) => `设置文件或锁文件有错误，可能遗漏了部分共享包。请修复后再运行“${program} sync”。`,
}
