// Generates benchmark inputs. The seed is random unless SEED is set, so the code cannot be tuned to fixed inputs.
export const seed = Number(process.env.SEED ?? Math.floor(Math.random() * 1e6))

let randomState = seed + 1
export function getRandomInt(upperBound: number): number {
  randomState = (randomState * 48271) % 2147483647
  return Math.floor((randomState / 2147483647) * upperBound)
}

export const pickRandom = <T>(items: ArrayLike<T>): T => items[getRandomInt(items.length)]
export const generateArray = <T>(count: number, createItem: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => createItem(index))

const WORDS =
  'the a of to and in is it this that when after before fails returns request cache user token build deploy error retry queue table index handler config module branch value empty slow missing update check parser worker socket timeout order ledger schema'.split(
    ' ',
  )
const HAN_CHARACTERS =
  '的一是在不有这个中为上以要时来用们到作于出就分对成会可主发动同工也能下过说产种面而方后多定行学法所得经之进着等部度请求缓存用户构建部署错误重试队列索引配置模块分支'

export type InputLanguage = 'en' | 'zh'
export const generateWord = (language: InputLanguage): string =>
  language === 'en' ? pickRandom(WORDS) : generateArray(2, () => pickRandom(HAN_CHARACTERS)).join('')

export function generateProse(language: InputLanguage, length: number): string {
  let text = ''
  while (text.length < length) {
    text += generateWord(language)
    text +=
      getRandomInt(8) === 0 ? pickRandom(language === 'en' ? ['. ', ', '] : ['。', '，']) : language === 'en' ? ' ' : ''
  }
  return text
}

export interface GeneratedSnippet {
  tag: string
  aliases: string[]
  description: string
  body: string
}

/** Generates `count` snippets with unique names, alternating between English and Chinese. */
export function generateSnippets(count: number): GeneratedSnippet[] {
  const usedNames = new Set<string>()
  const generateUniqueName = (language: InputLanguage): string => {
    const candidate =
      language === 'en'
        ? `${generateWord('en')}-${generateWord('en')}${getRandomInt(100)}`
        : generateWord('zh') + generateWord('zh')
    return usedNames.size < usedNames.add(candidate).size ? candidate : generateUniqueName(language)
  }
  return generateArray(count, (index) => {
    const language = index % 2 === 0 ? 'en' : 'zh'
    return {
      tag: generateUniqueName(language),
      aliases: getRandomInt(3) === 0 ? [generateUniqueName(language)] : [],
      description: generateProse(language, 25).trim(),
      body: generateArray(2, () => generateProse(language, language === 'en' ? 80 : 35).trim()).join('\n'),
    }
  })
}

export function formatLibraryYaml(entries: GeneratedSnippet[]): string {
  const lines = entries.flatMap(({ tag, aliases, description, body }) => [
    `  - tag: ${tag}`,
    ...(aliases.length > 0 ? [`    aliases: [${aliases.join(', ')}]`] : []),
    `    description: ${description}`,
    `    body: |\n${body.replace(/^/gm, '      ')}`,
  ])
  return `entries:\n${lines.join('\n')}\n`
}

/** Returns `text` as if read from a socket: a flat V8 string, with one byte per character where possible. */
export const toFlatString = (text: string): string => Buffer.from(text).toString()

const generateLogLine = (): string =>
  `2031-04-0${1 + getRandomInt(9)}T10:${10 + getRandomInt(50)}:${10 + getRandomInt(50)}Z ${pickRandom(['INFO', 'WARN', 'ERROR'])} [worker#${getRandomInt(9)}] ${generateProse('en', 30)}${pickRandom(['', `id=${getRandomInt(1e6)}`, `{"n":${getRandomInt(99)}}`, `see #${getRandomInt(999)}`, `https://example.com/${generateWord('en')}#${generateWord('en')}`])}`

/** Generates about `length` characters of logs and Markdown, with `tags` at the start, inside and at the end. */
export function generatePaste(language: InputLanguage, length: number, tags: string[]): string {
  const sectionGenerators = [
    () => generateArray(5 + getRandomInt(40), generateLogLine).join('\n'),
    () =>
      `## ${generateProse(language, 20)}\n\n${generateProse(language, 150)}\`${generateWord('en')}()\` ${generateProse(language, 100)}`,
    () => generateArray(3, () => `- ${generateProse(language, 40)}\`${generateWord('en')}\``).join('\n'),
    () =>
      `\`\`\`c\n#include <${generateWord('en')}.h>\n${generateArray(3 + getRandomInt(15), () => `  ${generateWord('en')}(${generateWord('en')});`).join('\n')}\n\`\`\``,
  ]
  const generatePart = (): string => {
    let text = ''
    while (text.length < length / (tags.length - 1)) text += `${pickRandom(sectionGenerators)()}\n\n`
    return text
  }
  return toFlatString(
    tags
      .map(
        (tag, index) =>
          `${index > 0 ? generatePart() : ''}${generateProse(language, 20)} #${tag} \`${generateWord('en')}\`\n\n`,
      )
      .join(''),
  )
}

/** Generates `count` unique term names, alternating between English and Chinese. */
export function generateTermNames(count: number): string[] {
  const names = new Set<string>()
  while (names.size < count)
    names.add(
      names.size % 2 === 0
        ? generateArray(1 + getRandomInt(2), () => generateWord('en')).join(' ') +
            pickRandom(['er', 'ing', 'al', ' queue', ' view'])
        : generateWord('zh') + generateWord('zh').slice(getRandomInt(2)),
    )
  return [...names]
}

export function generateGlossaryText(names: string[]): string {
  return names
    .map((name, index) =>
      index % 2 === 0
        ? `## ${name}\n- definition: ${generateProse('en', 60)}\n- status: confirmed\n`
        : `## ${name}\n- 定义：${generateProse('zh', 30)}\n- 边界：${generateProse('zh', 10)}\n`,
    )
    .join('\n')
}
