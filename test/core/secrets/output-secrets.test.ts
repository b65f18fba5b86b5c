import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import * as fc from 'fast-check'
import { maskOutputSecrets } from '../../../src/core/secrets/masking.ts'
import { getPropertyTestOptions } from '../../support/api.ts'

const MASK = '[secret removed]'
const HEX_TOKEN = '9f3c07be'.repeat(4)
const RANDOM_TOKEN = 'Zq8Lm2Xv'.repeat(3)
const [PEM_BEGIN, PEM_END] = ['BEGIN', 'END'].map((boundary) => `-----${boundary} RSA PRIVATE KEY-----`)
const BASE64_LINE = 'Qk7/mZ2+'.repeat(8)

/** Asserts that `template` with `secret` in place of each `§` is masked there and nowhere else. */
function assertMasked(template, secret, options) {
  const { text } = maskOutputSecrets(template.split('§').join(secret), options)
  assert.equal(text, template.replaceAll('§', MASK))
}

describe('a literal credential is masked', () => {
  for (const [template, secret, path] of [
    ['spring.datasource.password=§', 'Tr0ub4dor', 'application.properties'],
    ['  POSTGRES_PASSWORD: §', 'swordfish', 'compose.yml'],
    ['  - "MYSQL_ROOT_PASSWORD=§"', 'rootroot', 'compose.yml'],
    ['password: §', 'Enterprise2024!', 'app.yml'],
    ['password: §', 'Exchangeit99', 'app.yml'],
    ['password: "§"', '(Zk29xxQw8', 'app.yml'],
    ['password: "§"', 'Zk29xxQw8é', 'app.yml'],
    ['password: "§"', 'Blue Tiger 42', 'app.yml'],
    ['password: "§"', 'correct horse battery 9!', 'app.yml'],
    ['secret: §', 'qwhdkslaoeirutyzmxncbvlp', 'app.yml'],
    ['docker login --password § registry', 'Zk29xxQw8'],
    ['export PGPASSWORD=§; psql', 'marmalade'],
    ['ENV ADMIN_PASSWORD §', 'winter', 'Dockerfile'],
    ['//registry.example.org/:_authToken=§', HEX_TOKEN],
    ['{"user":"bob","password":"§"}', 'tulips'],
    ['body="{\\"password\\":\\"§\\"}"', 'Gr33n!tea'],
    ['[client]\r\npassword = §\r\n', 'opensesame', 'my.ini'],
    ['db_password = "§"', 'blue-whale-42', 'config.toml'],
    ['<password>§</password>', 'deploy123', 'settings.xml'],
    ['<add key="SmtpPassword" value="§" />', 'M@ilb0x', 'web.config'],
    ['"Default": "Server=db;User Id=sa;Password=§;Encrypt=true"', 'Str0ng(!)Pw', 'appsettings.json'],
    ['AccountName=a;AccountKey=§;EndpointSuffix=core', `${RANDOM_TOKEN}+/==`],
    ['jdbc:mysql://db:3306/app?user=root&password=§&ssl=true', 'letmein'],
    ['REDIS_URL=redis://:§@cache:6379/0', 'foobared9'],
    ['postgres://app:§@db/shop', 'p@ss#1'],
    ['dsn := "app:§@tcp(db:3306)/shop"', 'gopher7', 'db.go'],
    ['jdbc:oracle:thin:scott/§@db:1521:orcl', 'tiger99'],
    ['SENTRY_DSN=https://§@ingest.example.org/2', HEX_TOKEN],
    ['数据库密码：§', 'Abc@1234'],
    ['账号 admin，密码是§，请勿外传', 'qwer1234'],
    ['管理员密码: §', 'sunshine', 'README.md'],
    ['    12\tpassword: §', 'bluebird'],
    ['config/db.yml:4:  password = §', 'bluebird'],
    ["define('DB_PASSWORD', '§');", 'wp-s3cret', 'wp-config.php'],
    ["'password' => '§',", 'laravel8!', 'database.php'],
    ['const password: string = `§`', 'n0tS4fe', 'a.ts'],
    ['connect(host="h", passwd="§")', 'monkey', 'db.py'],
    ['dataSource.setPassword("§");', 'h2admin', 'Config.java'],
    ["const secret = process.env.JWT_SECRET || '§'", 'fallb4ck-Value9', 'auth.js'],
    ['password: ${DB_PASSWORD:-§}', 'Summer2023', 'compose.yaml'],
    ['- name: DB_PASSWORD\n  value: §', 'kubernetes', 'deploy.yaml'],
    ['password: |\n  §', 'Bl0ckScalar', 'values.yaml'],
    ['password: § # production', 'correct horse battery staple', 'config.yml'],
    ['DB_PASSWORD=§', 'Str0ng(!)Pw'],
    ['MAIL_PASSWORD=§ # comment', 'abcd efgh ijkl mnop', '.env.example'],
    ['PGPASSWORD=§ psql shop', 'elephant', 'backup.sh'],
    ['storePassword "§"', 'Rel3ase!', 'build.gradle'],
    ['"jwtSecret": "§",', 'keyboardcat', 'config.json'],
    ['var password = []byte("§")', 'g0pherPw', 'a.go'],
    ['mongosh -u a -p § db', 'M0ngo123'],
    ['curl https://a:§@example.org -u b:§', 'jenkins1'],
    ['DB_PASSWORD_REPLICA=§', 'R3plica!'],
    ['curl -H "X-Api-Key: §" https://example.org', HEX_TOKEN],
    ['> Authorization: Bearer §', RANDOM_TOKEN],
    ['curl -u admin:§ https://example.org', 'jenkins1'],
    ['mysqldump -uroot -p§ shop', 'Dump2024'],
    ['helm install x --set auth.rootPassword=§ chart', 'galaxy'],
    ['keytool -list -storepass § -keystore a.jks', 'andr0id!'],
    ['echo "§" | docker login -u me --password-stdin', 'D0ckerPw'],
    ["CREATE USER app WITH PASSWORD '§';", 'pgpgpg', 'init.sql'],
    ["CREATE USER app IDENTIFIED BY '§';", 'dolphin', 'init.sql'],
    ['requirepass §', 'redisrules', 'redis.conf'],
    ['machine example.org\n  login bob\n  password §', 'n3trcPw'],
    ['DEBUG connecting user=bob password=§ host=db', 'daffodil'],
    ['> Cookie: theme=dark; sessionid=§; lang=zh-CN', HEX_TOKEN],
    ['Cookie: g_state={"i_l":0}; consent=a&b=(c, d); name="x y"; sessionid=§', HEX_TOKEN],
    ['set-cookie: a=1; Expires=Wed, 21 Oct 2026 07:28:00 GMT; sid=§', HEX_TOKEN],
    ['{"cookie":"a=1","set-cookie":"sid=§; Path=/"}', HEX_TOKEN],
    ['set-cookie: sid=§; Path=/app2/v1; HttpOnly', 's%3AZq8Lm2Xv.9f3c'],
    [`curl -H 'cookie: a=1; _gh=§' example.org`, RANDOM_TOKEN],
    ['curl -s -b "remember_me=§" example.org', 'Zq8Lm2Xv9f'],
    ['{"Cookie": "SUB=§"}', RANDOM_TOKEN, 'a.json'],
    ['GET /a;JSESSIONID=§ 200', HEX_TOKEN],
    ['.example.org\tTRUE\t/\tFALSE\t0\tuser_session\t§\n', RANDOM_TOKEN],
    ['| password | § |', 'Adm1n!23', 'README.md'],
    ['| **API key** | staging | `§` |', HEX_TOKEN],
    ['| User | Password | Host |\r\n|:--|---|---|\r\n| a | § | db1host |\r\n| b | `§` | - |', 'Tr0ub4dor'],
    ['+| 账号 | 密码 |\n+| --- | --- |\n+| admin1 | § |\n+\n+| a | build42x |', '123456', 'README.md'],
    ['+----+----------+\n| id | password |\n+----+----------+\n| 1  | § |\n+----+----------+', 'hunter22'],
    ['use § here', `ghp_${RANDOM_TOKEN}`],
    ['use § here', `sk_live_${RANDOM_TOKEN}`],
    ['use § here', `sk-${HEX_TOKEN}`],
    ['https://hooks.slack.com/services/§', `T01/B02/${RANDOM_TOKEN}`],
    ['https://api.telegram.org/bot123456789:§/getMe', `AA${RANDOM_TOKEN}${RANDOM_TOKEN.slice(15)}`],
    ['use § here', `SG.${RANDOM_TOKEN.slice(2)}.${RANDOM_TOKEN.repeat(2).slice(5)}`],
  ])
    test(`${JSON.stringify(template)} with ${secret.slice(0, 4)}…`, () => assertMasked(template, secret, { path }))
})

describe('text without a literal credential is unchanged', () => {
  for (const [text, path] of [
    ['password = read_password()'],
    ['password = config.db2.password'],
    ['login(password=hash2)'],
    ['password: string'],
    ['SECRET_KEY: str = secrets.token_urlsafe(32)'],
    ['rpassword = "7.5.4"', 'Cargo.toml'],
    ['password: Argon2Hash', 'user.ts'],
    ['src/user.ts:3:  password: Argon2Hash'],
    ['password: ${DB_PASSWORD}', 'a.yml'],
    ['password: ${DB_PASSWORD:?Variable_1_missing}', 'a.yml'],
    ['password: "{{ .Values.password }}"', 'a.yml'],
    ['password: *shared', 'a.yml'],
    ['existingSecretKey: admin', 'values.yaml'],
    ['DB_PASSWORD=<your password>'],
    ['API_KEY=your_api_key_1'],
    ['DB_PASSWORD_FILE=/run/secrets/db1'],
    ['PWD=/home/user1'],
    ['https://bot:${TOKEN}@example.org/ http://localhost:3000/@me'],
    ['"password": "Enter your password"'],
    ['"password": "Kennwort"', 'locales/de.json'],
    ["const PASSWORD = 'user_password'", 'fields.ts'],
    ['print("password: " + user1 + "!")', 'a.py'],
    ["type = hidden ? 'password' : 'text1'", 'a.ts'],
    ['--- PASS: TestOAuth2 (0.01s)'],
    [`nextPageToken: ${RANDOM_TOKEN}`],
    ['密码是从环境变量读的'],
    ['Cookie: theme=dark; lang=zh-CN; sessionid=${SESSION_ID}; token=<token>'],
    ['const cookie = session2Cookie; sessionId=request.session.id', 'a.ts'],
    ['| password | varchar(64) | bcrypt | required | v1.2.3 | 2024-01-01 |'],
    ['| `auth.password` | Password of the user | `""` | `$DB_PASSWORD` | [docs](a1.md) |'],
    ['| Feature | Password |\n|---|---|\n| oauth2x | Optional |'],
    [`resumed sessionId=${HEX_TOKEN}`],
    ['| max_token | 128000 |'],
    ['echo password | sha256sum | base64x'],
    ['load sk_model_v2_predictions'],
    [`if (line === '${PEM_BEGIN}') {\n  return\n}\nconst next = 1`],
    [`${PEM_BEGIN}\nreturn\nthe rest of the output`],
    [`-----BEGIN CERTIFICATE-----\n${BASE64_LINE}\n-----END CERTIFICATE-----\nPRIVATE KEY`],
  ])
    test(JSON.stringify(text), () => {
      assert.deepEqual(maskOutputSecrets(text, { path }), { text, lines: [] })
    })
})

describe('only the base64 lines of a private key are masked', () => {
  for (const [title, template, isDiff] of [
    ['plain', `a\n${PEM_BEGIN}\n§\n§\n${PEM_END}\nb`],
    ['CRLF', `${PEM_BEGIN}\r\n§\r\n§\r\n${PEM_END}\r\n`],
    ['encrypted', `${PEM_BEGIN}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,${HEX_TOKEN}\n\n§\n${PEM_END}`],
    ['escaped', `{"private_key": "${PEM_BEGIN}\\n§\\n§\\n${PEM_END}\\n", "id": 1}`],
    ['on one line', `KEY=${PEM_BEGIN} § ${PEM_END}`],
    ['indented', `private_key: |\n  ${PEM_BEGIN}\n  §\n  §\n  ${PEM_END}\nport: 1`],
    ['quoted', `pem = "${PEM_BEGIN}\\n" +\n  "§\\n" +\n  "§\\n" +\n  "${PEM_END}"`],
    ['numbered', `     1\t${PEM_BEGIN}\n     2\t§\n     3\t§\n     4\t${PEM_END}`],
    ['without an end', `${PEM_BEGIN}\n§\n§\nthe rest of the output`],
    ['without a start', `§\n§\n${PEM_END}\nb`],
    ['added', `@@ -0,0 +1,4 @@\n+${PEM_BEGIN}\n+§\n+§\n+${PEM_END}\n`, true],
    ['in a hunk that ends inside', `@@ -1,3 +1,3 @@\n-a\n+b\n ${PEM_BEGIN}\n §\n@@ -40 +40 @@\n-c\n+d\n`, true],
    ['in a hunk that starts inside', `@@ -9,3 +9,3 @@ §\n §\n ${PEM_END}\n-a\n+b\n`, true],
    ['in a hunk without a boundary', '@@ -9,3 +9,3 @@ tls:\n §\n-§\n+§\n §\n', true],
  ]) {
    test(title, () => {
      assertMasked(template, BASE64_LINE, { isDiff })
      assert.equal(maskOutputSecrets(template.replaceAll('§', BASE64_LINE), { isDiff }).lines.length, 1)
    })
  }

  test('a short last line is masked', () => {
    assert.equal(
      maskOutputSecrets(`${PEM_BEGIN}\n${BASE64_LINE}\nabcd\n${PEM_END}`).text,
      `${PEM_BEGIN}\n${MASK}\n${MASK}\n${PEM_END}`,
    )
  })

  test('a hunk inside a certificate file is unchanged', () => {
    const text = `@@ -9,2 +9,2 @@\n ${BASE64_LINE}\n+${BASE64_LINE}\n`
    assert.equal(maskOutputSecrets(text, { path: 'ca.crt', isDiff: true }).text, text)
  })
})

test('each file of a git diff is parsed in its own syntax', () => {
  const createSection = (path) => `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+password = hunter2\n`
  const { text, lines } = maskOutputSecrets(createSection('a.py') + createSection('a.ini'))
  assert.equal(text, createSection('a.py') + createSection('a.ini').replace('hunter2', MASK))
  assert.deepEqual(lines, [8])
})

test('output after a diff is not parsed in the syntax of its last file', () => {
  assertMasked('--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-a\n+b\nDB_PASSWORD=§\n', 'swordfish')
})

test('lines has one entry for each secret, even if two patterns match it', () => {
  assert.deepEqual(maskOutputSecrets(`a\ntoken=ghp_${RANDOM_TOKEN} DB_PASS=hunter2\n`).lines, [2, 2])
})

test('a password is masked on its line, whatever lines surround it', async () => {
  const passwordArbitrary = fc.stringMatching(/^[G-K][a-z]{2,6}[!@#^]\d{2,5}[a-z]{0,5}$/)
  const templateArbitrary = fc.constantFrom(
    'password: §',
    'DB_PASS=§',
    '{"secret": "§"}',
    'amqp://app:§@mq/',
    '密码：§',
  )
  const otherLinesArbitrary = fc.array(
    fc.constantFrom('', '\r', 'password = read()', 'token:', '"', PEM_BEGIN, PEM_END, '请#专注'),
  )
  const property = fc.property(
    otherLinesArbitrary,
    templateArbitrary,
    passwordArbitrary,
    otherLinesArbitrary,
    (linesBefore, line, secret, linesAfter) => {
      const createText = (value) => [...linesBefore, line.replace('§', value), ...linesAfter].join('\n')
      assert.deepEqual(maskOutputSecrets(createText(secret)), {
        text: createText(MASK),
        lines: [linesBefore.length + 1],
      })
    },
  )
  await fc.assert(property, getPropertyTestOptions(300))
})

test('masking preserves every line break', async () => {
  const punctuation = ['\n', '\r\n', '\r', ' ', '"', '\\', '+', '@', '@@ -1 @@', ': |', '=', '://a:']
  const fragmentArbitrary = fc.constantFrom(
    ...punctuation,
    'password',
    'hunter2',
    'pwd="',
    'DB_PASS=',
    PEM_BEGIN,
    PEM_END,
    BASE64_LINE,
  )
  const property = fc.property(fc.array(fragmentArbitrary, { size: 'medium' }), fc.boolean(), (fragments, isDiff) => {
    const text = fragments.join('')
    assert.deepEqual(maskOutputSecrets(text, { isDiff }).text.match(/[\r\n]/g), text.match(/[\r\n]/g))
  })
  await fc.assert(property, getPropertyTestOptions(500))
})
