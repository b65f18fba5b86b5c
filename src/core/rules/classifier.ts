import {
  readJsonField,
  extractJsonObject,
  readScopeField,
  readTextField,
  type ProposedScope,
} from '../model-response.ts'

export function formatClassifierInput(message: string, knownRules: readonly string[]): string {
  return JSON.stringify({ message, known: knownRules })
}

export interface ClassifierResult {
  rule: { text: string; scope: ProposedScope; confidence: number } | undefined
  terms: { name: string; meaning: string; defined: boolean }[]
}

/** Returns the valid parts of `response`. A term is valid only if its name occurs in `prompt`. */
export function parseClassifierResult(response: string, prompt: string): ClassifierResult {
  const parsed = extractJsonObject(response)
  const [rule, terms] = [readJsonField(parsed, 'rule'), readJsonField(parsed, 'terms')]
  const [text, confidence] = [readTextField(rule, 'text', 500), readJsonField(rule, 'confidence')]
  const isValidRule = text !== '' && typeof confidence === 'number' && confidence >= 0 && confidence <= 1
  return {
    rule: isValidRule ? { text, confidence, scope: readScopeField(rule) } : undefined,
    terms: (Array.isArray(terms) ? terms : [])
      .slice(0, 3)
      .map((term: unknown) => ({
        name: readTextField(term, 'name', 60),
        meaning: readTextField(term, 'meaning', 300),
        defined: readJsonField(term, 'defined') === true,
      }))
      .filter(
        ({ name, meaning }) => name !== '' && meaning !== '' && prompt.toLowerCase().includes(name.toLowerCase()),
      ),
  }
}
