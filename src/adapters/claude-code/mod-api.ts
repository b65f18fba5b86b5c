// The part of Claude Code's mod API that Steno uses. Claude Code has no npm package of these types.

export interface Engine {
  env: {
    get(name: string): Promise<string | undefined>
    set(name: string, value: string): Promise<{ deny?: string } | undefined>
  }
  process: {
    run(
      argv: readonly string[],
      options: { stdin: string; timeoutMs: number },
    ): Promise<{ exitCode: number; stdout: string; stderr: string }>
  }
  session: {
    id(): Promise<string>
    root(): Promise<string>
    messages(range: { last: number }): Promise<{ role: 'user' | 'assistant'; text: string }[]>
  }
  ui: { log(text: string): void }
}

export interface PromptSubmission {
  text: string
  origin: { kind: string }
  context?: readonly string[]
  /** Set for a slash command, whose `text` cannot be replaced. */
  command?: { name: string }
  /** Set if the user does not see the prompt. */
  isMeta?: true
}

type Hook<Input, Result> = ($: Engine, input: Input, next: (input: Input) => Promise<Result>) => Promise<Result>

export interface RegisterHook {
  (name: 'prompt.submit', hook: Hook<PromptSubmission, unknown>): void
  (name: 'session.load', hook: Hook<{ id?: string; messages?: unknown[] }, { skip?: string }>): void
  (
    name: 'prompt.autocomplete',
    matcher: { token: RegExp },
    hook: Hook<{ text: string; cursor: number; token: string }, { suggestions: readonly { text: string }[] }>,
  ): void
}
