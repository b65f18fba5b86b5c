import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-skill'
import { readPackagedText } from '../../store/package.ts'

export function registerSkill(ctx: Context): void {
  const [, description = '', content = ''] =
    /^description: (.*)\n---\n+([^]*)/m.exec(readPackagedText('skills', 'steno.md')) ?? []
  // The user has the /steno command instead.
  const invocation = { modelInvocable: true, userInvocable: false }
  ctx.skills.register({ name: 'steno', description, content, source: 'runtime', invocation })
}
