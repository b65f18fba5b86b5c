/** Returns the text of one chat completion. Thinking is disabled for DeepSeek models. */
export async function requestCompletion(
  { url, model }: { url: string; model: string },
  { system, input, maxTokens }: { system: string; input: string; maxTokens: number },
): Promise<string> {
  const response = await fetch(`${url.replace(/\/$/, '')}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${process.env.STENO_EVAL_KEY ?? ''}` },
    body: JSON.stringify({
      model,
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: input },
      ],
      max_tokens: maxTokens,
      stream: false,
      ...(/deepseek/i.test(model) && { thinking: { type: 'disabled' } }),
    }),
    signal: AbortSignal.timeout(120_000),
  })
  if (!response.ok) throw new Error(`The endpoint returned HTTP ${response.status}: ${await response.text()}`)
  const { choices } = await response.json()
  return choices[0].message.content ?? ''
}
