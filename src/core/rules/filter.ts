// Few prompts state a rule, and each classification costs a model call, so only prompts with a rule signal pass.
import {
  CONTRAST_SIGNAL,
  CONVENTION_SIGNAL,
  DEFINITION_SIGNAL,
  DIRECTIVE_SIGNAL,
  PERMANENCE_SIGNAL,
  REPETITION_SIGNAL,
  REPLY_LANGUAGE_SIGNAL,
} from './signals.ts'

const PROGRAM_OUTPUT =
  /^\s*(?:\w*(?:Error|Exception|Warning)\b.{0,12}:|npm (?:WARN|ERR)|(?:error|warning|fatal|panic)(?:\[\w+\])?:|Traceback|at \S+ \(|\[?\d{4}-\d\d-\d\d[T ]\d|\$ |diff --git|(?:错误|报错|警告|异常)[:：])/i
/** A directive after a label such as "Warning:", which program output also uses. */
const LABELLED_DIRECTIVE = /^[\p{L} ]{1,20}[:：]\s*(?:always|never|永远|以后|每次)/iu
const TRANSLATION_REQUEST = /^(?:please )?translate\b|^(?:请|帮我)?翻译(?!时|的时候)/
/** Tag names and code are not the user's prose. */
const CODE_OR_TAG = /```[^]*?(?:```|$)|(?<![\w&])[#＃](?:[\w:-]+|[\p{L}\d_:-]{1,8}(?=\s|$))/gu

const SENTENCE_END = /(?<=[.!?;])\s+|(?<=[。！？；\n])/
const CLAUSE_END = /[,:] |[，：]| [-–—]+ |[.!;。！；]\s*$/
const OPENING_WORDS =
  /^(?:(?:ok(?:ay)?|no(?= don)|and|but|also|so|please|pls|just|actually|btw|now|hey|oh|ugh|yes|[-*•]|\d+[.)]|can you|could you)\s+)+/
/** A suffix such as ", ok?", which does not make its sentence a question. */
const TAG_QUESTION =
  /(?:[,，] ?(?:ok(?:ay)?|alright|right|got it)|(?:好|行|可以|知道|明白|懂)了?[吗么不]|好不好|行不行)[?？]?$/
const QUESTION =
  /[?？]$|[吗呢嗎]$|^(?:why|what|where|which|who|how|is|are|does|should)\b|^(?:为什么|为啥|怎么|如何)|是不是|要不要|是否/
/** A directive that is phrased as a question. */
const POLITE_DIRECTIVE =
  /\b(?:can|could|would|will) (?:you|we) (?:please )?(?:not|always|never|avoid)\b|能不能[别不]|可不可以不/
const TEMPORARY_SIGNAL =
  /\b(?:yet|for now|this time|this once|right now|today|for the moment|until|i meant)\b|先别|先不|先用|这次|这回|今天|暂时|别急|等我|等一下|再说/

export function isProgramOutputLine(line: string): boolean {
  return PROGRAM_OUTPUT.test(line) && !LABELLED_DIRECTIVE.test(line)
}

function hasRuleSignal(rawSentence: string): boolean {
  const sentence = rawSentence.trim().replace(TAG_QUESTION, '')
  if (REPETITION_SIGNAL.test(sentence) || POLITE_DIRECTIVE.test(sentence)) return true
  if (QUESTION.test(sentence)) return false
  if (PERMANENCE_SIGNAL.test(sentence) || DEFINITION_SIGNAL.test(sentence) || REPLY_LANGUAGE_SIGNAL.test(sentence))
    return true
  if (TEMPORARY_SIGNAL.test(sentence)) return false
  const clauses = sentence.split(CLAUSE_END).map((clause) => clause.trim().replace(OPENING_WORDS, ''))
  return (
    CONTRAST_SIGNAL.test(sentence) ||
    clauses.some((clause) => DIRECTIVE_SIGNAL.test(clause) || CONVENTION_SIGNAL.test(clause))
  )
}

/** Whether `prompt` has a signal of a permanent rule or of a definition. */
export function mayContainRule(prompt: string): boolean {
  const prose = prompt.trim().replace(CODE_OR_TAG, '').replaceAll('’', "'").toLowerCase()
  if (TRANSLATION_REQUEST.test(prose)) return false
  return prose.split('\n').some((line) => !isProgramOutputLine(line) && line.split(SENTENCE_END).some(hasRuleSignal))
}
