import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import logs from '../../cases/logs.json' with { type: 'json' }
import pastes from '../../cases/pastes.json' with { type: 'json' }
import { createTestEngine, getPropertyTestOptions } from '../../support/api.ts'

const engine = createTestEngine(Object.fromEntries(pastes.tags.map((tag) => [tag, `⟦${tag}⟧`])))
const getExpandedTags = (message) => Array.from(engine.expand(message).text.matchAll(/⟦(.*?)⟧/g), ([, tag]) => tag)

const cases = [...pastes.cases, ...logs.cases]

describe('exactly the labelled tags of each case expand', () => {
  for (const { name, message, fires: expectedTags } of cases)
    test(name, () => assert.deepEqual(getExpandedTags(message), expectedTags))
  for (const lineEnding of ['\r\n', '\r']) {
    test(`with lines that end in ${JSON.stringify(lineEnding)}`, () => {
      for (const { name, message, fires: expectedTags } of cases)
        assert.deepEqual(getExpandedTags(message.replaceAll('\n', lineEnding)), expectedTags, name)
    })
  }
})

describe('pasted code is unchanged', () => {
  for (const message of [
    '{#if user}',
    '$("#main .row").hide()',
    '#main:hover { color: red }',
    '#main .row {\n  top: 0;\n}',
    'body, #main {\n  top: 0;\n}',
    '#define MAX 10',
    'for i = 1, #tests do\n  go(i)\nend',
    'a = 1\n// see the #api docs\nb = 2',
    'a = 1\n\n#commit the transaction\nconn.commit()',
    'look:\n#commit the transaction\nconn.commit()',
    'x = load()\nretries = 3  #todo',
    'level: info\n#debug: true',
    '#TODO: remove\ndef f():\n    pass',
    'go()\n#debug\nstop()',
    'a = 1\nprint("now run #deploy again")\nb = 2',
    'look: ```def f():\n  pass\n\n#debug\n\n```',
    '```\n/**\n * ```js\n * f()\n * ```\n */\n\n#debug\n\n```',
    '- > then #deploy',
    'why?\nconn.execute(q)\n#commit the transaction\n\nthanks',
    'why?\nconn.execute(q)\n\n#commit the transaction\n\nconn.commit()',
    'why?\n#commit this transaction\nconn.commit()',
    'why does this fail? x = 1 #commit the transaction\ny = 2',
    'look ``` x = 1\nsay #commit now\n```',
    '看 ```中文日志\nsay #commit now\n```',
    'look ```\nsay #commit now\n```why',
    'look ```\nsay #commit now\nfoo()```, why?',
  ])
    test(JSON.stringify(message), () => assert.equal(engine.expand(message).text, message))
})

describe('a tag that the user typed expands', () => {
  for (const [message, ...expectedTags] of [
    ['#explain {"a": 1}', 'explain'],
    ['@notes.txt #review it', 'review'],
    ['#explain(from=a.ts, to=b.ts) and #review the result', 'explain', 'review'],
    ['#explain(from=f(a)) fast #review !', 'explain', 'review'],
    ['please #explain(from=a) and #review the result', 'explain', 'review'],
    ['#explain(from=a)\n#review the result\nthanks', 'explain', 'review'],
    ['can you #explain {...props} in JSX?', 'explain'],
    ['look: int a;\n#endif /* A_H */ #review', 'review'],
    ['Error: boom\n    at f (a.js:1:2) #debug it', 'debug'],
    ['a ```py\nx\nfoo() ``` then #review it and ```py\ny\n```', 'review'],
    ['#explain <div>', 'explain'],
    ['#define what a monad is', 'define'],
    ['TypeError: x is not a function #debug', 'debug'],
    ['def f():\n    return 1 #review', 'review'],
    ['int a;\nint b; #explain the second line', 'explain'],
    ['x = 1\n#fix this please', 'fix'],
    ['a = 1;\n\n#review\nb = 2;', 'review'],
    ['Here is my problem.\n#debug this function:\ndef f():\n    pass', 'debug'],
    ['Do these:\n#plan the work\n#minimal changes\n#verify at the end\nThanks', 'plan', 'minimal', 'verify'],
    ['parse(x) returns null, please #debug it\nx = 1;', 'debug'],
    ['a = 1;\n#review #minimal', 'review', 'minimal'],
    ['Steps:\n  - #plan\n  - #verify', 'plan', 'verify'],
    ['```\nf()```\n#review\n```\ng()```', 'review'],
    ['wrap it in ``` and #review\n```\ncode\n```', 'review'],
    ['用```包起来再#审查\n```\ncode\n```', '审查'],
    ['好的~~~\n#审查\n~~~', '审查'],
  ])
    test(JSON.stringify(message), () => assert.deepEqual(getExpandedTags(message), expectedTags))
})

const LOG_HEADERS = [
  '2025-01-08T12:00:01.123Z ',
  '[2025-01-08 12:00:01] ',
  '2025年1月8日 12:00:01 [信息] ',
  'Jan  8 12:00:01 web sshd[41]: ',
  '01-08 12:00:01.123  412  418 D Chat: ',
  '250108 120001 35 INFO chat.Room: ',
  'I0108 12:00:01.123456 1 room.go:12] ',
  '10.0.0.1 - - [08/Jan/2025:12:00:01 +0000] ',
  '12:00:01 WARN ',
  'INFO ',
  '[main] [INFO] ',
  'WARNING:root:',
  'npm warn ',
  'web-1  | ',
  '[   12.345678] ',
  'W/Chat( 412): ',
]

describe('a tag in program output is suppressed', () => {
  for (const message of [
    'INFO joined channel #review\nINFO left',
    '2025-01-08 12:00:01 错误 请求频道 #审查 失败',
    'why? 2025-01-08 12:00:01 INFO joined #review\n2025-01-08 12:00:02 INFO left',
    '12:00:01 joined #review\n12:00:02 left',
    '12:00:01 INFO a\nposted to #review again\n12:00:02 INFO b',
    '12:00:01 INFO a\nposted to #review again\nand was ignored\n12:00:02 INFO b',
    '12:00:01 INFO 发送失败\n内容如下\n#审查 频道已关闭\n稍后重试\n12:00:02 INFO b',
    '12:00:01 ERROR send failed\nchannel #review is archived\n\tat a.B.c(B.java:1)',
    'Error: send failed\nchannel #review is archived\n    at f (a.js:1:2)',
    'time=1 level=info msg="posted to #plan now"',
    '[worker-1] joined #review\n[worker-2] idle',
    'why {"msg": "发到了 #审查 频道"}',
    '{\n  "title": "see the #docs page",\n  "id": 1\n}',
    `{"data":"${'x '.repeat(300)}see #docs now"}`,
    'Traceback (most recent call last):\n  File "a.py", line 3, in f\n    g()\nValueError: unknown channel #review',
    'java.lang.IllegalStateException: step #tests failed\n\tat a.B.c(B.java:1)',
    'Error: 找不到元素 #main\n    at f (a.js:1:2)',
    'Error: element #main not found',
    'ERROR step #tests failed',
    '@@ -1,3 +1,3 @@\n Read the #docs first.\n\n-Then ask.\n+Then ask in #help.',
    'ok? @@ -1 +1,2 @@\n+- 先看 #审查 结果\n+#todo\n+x',
    '- ask in #help\n+ ask in #general',
    'commit a1b2c3d4\nAuthor: A <a@example.com>\nDate:   Wed Jan 8\n\n    Fix the #tests job\n\n    - see #docs',
    'a1b2c3d Fix flaky upload in #tests',
    '总结一下\n* a1b2c3d 修复 #调试 输出\n* 9f8e7d6 升级版本',
    'src/a.md:3:see the #docs page\nsrc/b.md:9:nothing',
    'dist/\n\n#docs\nsite/',
    '*.log\n#调试文件\n*.pdb',
    'flask\nrequests\n#tests\npytest\ncoverage',
    'flask==3.0.0\npytest>=8 #tests\nruff==0.5',
    'notes/a.md\nnotes/#plan.md\n#todo.txt',
    '.\n├── #docs\n└── src',
    'select * from #plan where id = 1',
    'INSERT INTO #plan VALUES (1)',
    '为什么报错\nconn = connect()\ncur.execute(q)\n#提交事务',
    'npm install\n#tests\nnpm test',
  ])
    test(JSON.stringify(message.slice(0, 120)), () => {
      const { text, heldBack } = engine.expand(message)
      assert.deepEqual([text, heldBack?.length], [message, message.split('#').length - 1])
    })
})

describe('a typed tag expands next to output, and in prose that resembles output', () => {
  for (const message of [
    '#debug 2025-01-08 12:00:01 ERROR db closed',
    '12:00:01 ERROR db closed\n#debug the connection pool',
    'why?\n12:00:01 ERROR db closed\n#debug the connection pool',
    '12:00:01 ERROR db closed\nnow #debug the pool',
    '12:00:01 ERROR db closed please #debug',
    '12:00:01 ERROR db closed #debug this',
    '12:00:01 ERROR db closed 帮我#调试',
    '12:00:01 ERROR a\n\n#debug\n\n12:00:02 ERROR b',
    '12:00:01 ERROR a\nthen #debug this one too\n12:00:02 ERROR b',
    '12:00:01 ERROR a\nnow #debug the pool\nit also printed:\n12:00:02 ERROR b',
    '12:00:01 ERROR a\nnow #debug the pool\n\n12:00:02 ERROR b',
    'it crashed at 12:00:01, #debug the worker',
    'Since 2025-01-08 12:00:01 nothing works #debug',
    '2025-01-08 12:00:01 is when it broke #debug',
    '2025-01-08 12:00:01 之后服务就挂了，#调试',
    '服务在 12:00:01 挂了 #调试',
    '2025-01-08 notes #summary\n2025-01-09 more notes',
    '10:00 #plan the sprint\n11:00 lunch',
    'order 1736337601 is stuck #debug',
    'ERROR 500 on login #debug',
    'Error: login fails, #debug the handler',
    'Warning: this is old code, #refactor carefully',
    'INFO logs are too noisy, #fix them',
    'DEBUG 日志太多了，#调试',
    'TypeError: x is undefined #debug\nit happens on login',
    'Traceback (most recent call last):\n  File "a.py", line 3\nNameError: f #debug',
    '{"a": 1} #explain',
    '{"a": 1}\n{"a": 2} #explain',
    '"Done": that is what it says, #verify "all"',
    'a1b2c3d broke the build, #debug the upload',
    'a1b2c3d #review\n9f8e7d6 is fine',
    '@@ -1 +1 @@\n-a\n+b\n#review the change',
    '@@ -1 +1 @@\n-a\n+b\n\n- #review the change',
    '@@ -1 +1 @@\n-a\n+b\nthen #review the change',
    '+ #review the parser\n+ push',
    '-先 #审查 解析器\n-再推送',
    '[bug] login fails #debug\n[idea] dark mode',
    '[x] push\n[ ] #review the parser',
    'src/a.ts\nsrc/b.ts\n#review',
    'src/a.ts\nsrc/b.ts\n#review\nthanks',
    'src/a.ts #review\nsrc/b.ts later',
    'look at these\n#review\nsrc/a.ts\nsrc/b.ts',
    'src/a.ts\n\n#review\nsrc/b.ts',
    '登录页/注册页\n#审查\n支付/退款',
    'flask==3.0.0\npytest==8.2.0 #explain',
    'select the best steps from #plan',
    'cur.execute(q)\nconn.close()\n#review the error handling',
    'my code:\nint a;\n#review the naming',
    '看看\ncur.execute(q)\n#审查一下',
  ])
    test(JSON.stringify(message), () => assert.equal(getExpandedTags(message).length, 1))
})

test('only the tags outside log records expand', async () => {
  const wordsArbitrary = fc.array(fc.constantFrom('user', 'joined', 'failed', '42', '连接', 'a.b', '#debug', '#调试'), {
    maxLength: 6,
  })
  const recordArbitrary = fc
    .tuple(fc.constantFrom(...LOG_HEADERS), wordsArbitrary)
    .map(([header, words]) => `${header}got ${words.join(' ')}`)
  await fc.assert(
    fc.property(
      fc.array(recordArbitrary, { minLength: 1, maxLength: 4 }),
      fc.constantFrom('\n', '\r\n'),
      (records, lineEnding) => {
        assert.deepEqual(getExpandedTags(records.join(lineEnding)), [])
        assert.deepEqual(getExpandedTags(['#short', ...records, '#review'].join(lineEnding)), ['short', 'review'])
      },
    ),
    getPropertyTestOptions(1000),
  )
})

test('a tag that is typed after more than 10,000 tags in pasted code expands', () => {
  const paste = 'a = 1;\n#debug it\n'.repeat(10_500)
  assert.deepEqual(getExpandedTags(`please #commit this\n${paste}a = 1;\n\nand then #plan it`), ['commit', 'plan'])
})

test('a diff hides its tags after a later tag was tested first', () => {
  const message = 'see:\n@@ -1,2 +1,2 @@\n we #debug here\n\nand now #plan(a) it\n@@ -5,2 +5,2 @@\n we #commit here\nok'
  assert.deepEqual(getExpandedTags(`At 10:20 it failed, ${message}`), ['plan'])
})

test('heldBack lists tags in unfenced code, but not those in a fence or a code span', () => {
  assert.deepEqual(engine.expand('a()\n#commit it\nthis.#debug()\n```\n#plan\n```').heldBack, [
    { name: 'commit', line: 2, start: 4 },
    { name: 'debug', line: 3, start: 20 },
  ])
  assert.equal('heldBack' in engine.expand('#plan `#debug`'), false)
})

test('without skipCode, pasted code and quotations expand', () => {
  assert.equal(createTestEngine({ a: 'A' }, { skipCode: false }).expand('${#a}\n> #a').text, '${A}\n> A')
})

test('tags on the first and last lines expand around any paste', async () => {
  const fragmentArbitrary = fc.constantFrom(
    ...'\n\n `"\'{}();=>#',
    '```',
    '~~~',
    '{{',
    '}}',
    'x',
    '    ',
    '#debug',
    'a = 1',
    '\r\n',
  )
  await fc.assert(
    fc.property(fc.array(fragmentArbitrary, { maxLength: 40, size: 'max' }), (fragments) => {
      const tags = getExpandedTags(`please #explain this\n${fragments.join('')}\n#review`)
      assert.deepEqual([tags[0], tags.at(-1)], ['explain', 'review'])
    }),
    getPropertyTestOptions(3000),
  )
})

const pasteArbitrary = fc
  .array(
    fc.constantFrom(
      ...'\n\n  `"\'{}();=>#$.中，\r\t',
      ...'```|~~~|{{|}}|x|    |#debug|#debug|a = 1|\r\n|// |https://a|please'.split('|'),
    ),
    { maxLength: 40, size: 'max' },
  )
  .map((fragments) => fragments.join(''))

test('expansion changes only the tags of any paste', async () => {
  await fc.assert(
    fc.property(pasteArbitrary, (input) => {
      assert.equal(engine.expand(input).text.replaceAll('⟦debug⟧', '#debug'), input)
    }),
    getPropertyTestOptions(3000),
  )
})

test('any paste inside a fence is unchanged', async () => {
  await fc.assert(
    fc.property(pasteArbitrary, (input) => {
      const fenced = `look\n${'`'.repeat(200)}\n${input}\n${'`'.repeat(200)}`
      assert.equal(engine.expand(fenced).text, fenced)
    }),
    getPropertyTestOptions(3000),
  )
})
