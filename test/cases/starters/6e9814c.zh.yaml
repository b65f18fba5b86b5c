# 在 dsh 里输入 #标签，模型收到的就是正文。修改后，下一条消息即生效。
# {{arguments}} 是你写在标签后面的文字；{{arguments:这段代码}} 带默认值。
# 正文可以引用别的片段，例如“审查”引用了 #专注。
# vars 下的 run 会带上命令的输出；{{#名称}}…{{/名称}} 只在该值不为空时发送。
# 变量 repo 在 git 仓库之外为空，因此在那里不会去取 diff。
# 各个 git 选项和变量 filters 用来避免 git 启动仓库配置里指定的程序。
name: core
description: 入门片段，可随意修改
entries:
  - tag: 专注
    aliases: [focus]
    description: 先读代码，再自查，不确定就明说
    body: |
      先读相关代码再回答，能查证的不要凭记忆。说明哪些结论验证过，哪些只是假设。
      如果需求有歧义且会影响结果，先问我。

  - tag: 审查
    aliases: [review]
    description: 代码审查，最严重的问题排在最前
    vars:
      repo:
        run: git -c safe.bareRepository=explicit config --default= --get core.repositoryformatversion
      staged:
        run: git -c core.fsmonitor=false diff --no-ext-diff --no-textconv --no-color --submodule=short --cached
      filters:
        run: git config --local --includes --name-only --get-regexp '^filter[.]'; exit 0
      unstaged:
        run: git -c core.fsmonitor=false -c core.hooksPath=/dev/null diff --no-ext-diff --no-textconv --no-color --submodule=short --ignore-submodules=dirty
    body: |
      审查{{arguments:消息里的代码；如果没有，就审查当前的改动}}

      #专注
      先找行为错误（边界情况、异常路径、竞态），再看安全和数据丢失，最后看多余的复杂度。
      每个问题给出文件和行号、能复现它的输入和修法。按严重程度排序，不提个人偏好，先不要改代码。
      {{#repo}}
      {{#staged}}

      已暂存的改动：
      ```diff
      {{staged}}
      ```
      {{/staged}}
      {{^filters}}
      {{#unstaged}}

      未暂存的改动（不含未跟踪的文件）：
      ```diff
      {{unstaged}}
      ```
      {{/unstaged}}
      {{/filters}}
      {{#filters}}

      这里没有附上未暂存的改动，请自行查看。
      {{/filters}}
      {{/repo}}

  - tag: 排查
    aliases: [debug]
    description: 先找到原因再修
    body: |
      排查{{arguments:当前的问题}}

      动手之前先找出根因：复现它，列出可能的原因，用证据逐一排除。
      然后修根因而不是表象，补一个修复前会失败的测试，并检查别处有没有同样的错误。

  - tag: 补测试
    aliases: [tests]
    description: 写真正会失败的测试
    body: |
      补测试：{{arguments:针对消息里的代码；如果没有，就针对刚改动的代码}}

      风格与项目现有测试一致。覆盖常规情况、边界和失败路径。
      断言行为而不是实现细节，只有这里跑不起来的东西才用 mock。运行它们，并证明每个测试都可能失败。

  - tag: 方案
    aliases: [plan]
    description: 先给方案，等我确认
    body: |
      先给方案：{{arguments:针对当前的任务}}

      先不要改任何文件。读完相关代码后给出简短方案：改哪些文件、先后顺序、风险，以及怎样验证。
      再说一个你放弃的做法和原因。等我确认后再动手。

  - tag: 最小改动
    aliases: [minimal]
    description: 只做必要的修改
    body: |
      最小改动：{{arguments:只做我要求的事}}

      用最小的改动完成任务。不要顺手重命名、格式化或重构，也不要新增依赖。发现别的问题告诉我即可，不要修。

  - tag: 重构
    aliases: [refactor]
    description: 行为不变，代码更易读
    body: |
      重构{{arguments:当前的代码}}

      让它更易读，行为保持不变。前后各跑一次测试。能删代码就不加抽象，对外的名称不要改。

  - tag: 解释
    aliases: [explain]
    description: 由外到内讲清楚
    body: |
      解释{{arguments:当前的代码}}

      读者是刚接触本项目的程序员。先说它的用途，再用一个具体例子走一遍，
      最后指出容易让人意外的地方。请标明文件和行号。

  - tag: 提交
    aliases: [commit]
    description: 按约定式提交规范提交
    vars:
      repo:
        run: git -c safe.bareRepository=explicit config --default= --get core.repositoryformatversion
      staged:
        run: git -c core.fsmonitor=false diff --no-ext-diff --no-textconv --no-color --submodule=short --cached
    body: |
      提交{{arguments:已暂存的改动}}

      标题写成“类型: 概要”，类型如 feat、fix、docs。正文写为什么要改，不要复述 diff。
      如果混有不相关的改动，先停下来告诉我。
      {{#repo}}
      {{#staged}}

      已暂存的改动：
      ```diff
      {{staged}}
      ```
      {{/staged}}
      {{^staged}}

      目前没有已暂存的改动。如果我没说要提交什么，先问我。
      {{/staged}}
      {{/repo}}

  - tag: 合并请求
    aliases: [pr]
    description: 起草合并请求的说明
    vars:
      repo:
        run: git -c safe.bareRepository=explicit config --default= --get core.repositoryformatversion
      base:
        run: git for-each-ref --count=1 --sort=refname --sort=-symref '--format=%(refname:lstrip=2)' refs/remotes/origin/HEAD refs/heads/main refs/heads/master
      diff:
        run: git -c core.fsmonitor=false diff --no-ext-diff --no-textconv --no-color --submodule=short --end-of-options "$base...HEAD" --
    body: |
      起草合并请求的说明：{{arguments:针对这个分支上的工作}}

      写明要解决的问题、做法、测了什么和怎么测的、最需要评审关注的地方。没运行过的不要写成已验证。
      {{#repo}}
      {{#base}}
      {{#diff}}

      {{git.branch:当前分支}} 相对 {{base}} 的 diff：
      ```diff
      {{diff}}
      ```
      {{/diff}}
      {{^diff}}

      请自行比较 {{git.branch:当前分支}} 和 {{base}}，并查看有没有尚未提交的工作。
      {{/diff}}
      {{/base}}
      {{^base}}

      请先找出 {{git.branch:当前分支}} 是从哪个分支分出来的，再依据相对它的 diff 来写。
      {{/base}}
      {{/repo}}

  - tag: 提速
    aliases: [perf]
    description: 先测量，再优化
    body: |
      提速{{arguments:当前的代码}}

      先用真实规模的输入测量并做性能分析，只处理最大的开销。
      给出优化前后的数字和测量命令，行为保持不变。

  - tag: 验收
    aliases: [verify]
    description: 证明确实做完了
    body: |
      验收{{arguments:刚完成的工作}}

      先运行项目的测试、lint 和类型检查，再像用户那样实际用一遍。
      报告你运行了什么、结果如何，以及哪些没能验证。

  - tag: 找术语
    aliases: [jargon]
    description: 找出项目自己的术语，供术语表使用
    body: |
      从{{arguments:README 和文档}}里找出这个项目的行话。

      重点找新人容易误解的、或在这里有特殊含义的词和缩写。
      常见的技术名词和 steno_glossary 里已有的术语不用列。
      最多提 15 个，用编号列出。每个给出一句话的含义、别名和出处文件。
      先不要保存。等我说保留哪些，再用 steno_glossary 写入，project 设为 true。
