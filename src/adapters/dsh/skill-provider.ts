import { resolve } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type { SkillLookupOptions } from '@deepseek-ai/dsh-skill'
import { listDshSkills, type Skill } from '../../operations/skills/list.ts'
import { recordSkillUse } from '../../operations/usage/record.ts'
import type { DshBridge } from './bridge.ts'
import { getLocalSkillDirectory, getSessionDirectory } from './host.ts'

const PROVIDER_NAME = 'steno'
/** The lowest rank wins, and dsh's own skills have at most 600. So none of them is ever replaced. */
const SKILL_RANK = 1000

const toSkillSummary = ({ name, description, file, directory, isModelInvocable, isUserInvocable }: Skill) => ({
  name,
  description,
  path: file,
  source: PROVIDER_NAME,
  provider: PROVIDER_NAME,
  invocation: { modelInvocable: isModelInvocable, userInvocable: isUserInvocable },
  ...(directory !== undefined && { resourceBase: { kind: 'directory' as const, path: directory } }),
})

/** dsh embeds a skill's content verbatim, so a third party's text could otherwise close the elements around it. */
export const escapeSkillWrapper = (content: string): string =>
  content.replace(/<(?=\/?skill_(?:content|instructions|resources)\b)/gi, '&lt;')

/** Registers the skills of each workspace's sources. Nothing is read until dsh lists the skills of a workspace. */
export function registerSkillProvider(ctx: Context, { runtime, logError }: DshBridge): void {
  /** The skills that dsh has cached, by working directory. */
  const listedSkills = new Map<string, Skill[]>()

  async function loadSkills(cwd: string | undefined): Promise<Skill[]> {
    try {
      const workspace = runtime.openWorkspace(cwd)
      await workspace.preloadSkills()
      return listDshSkills(workspace)
    } catch (error) {
      // dsh would tell the model that its whole catalog is incomplete.
      logError(error)
      return []
    }
  }

  async function listWorkspaceSkills(options: SkillLookupOptions): Promise<Skill[]> {
    const cwd = getLocalSkillDirectory(options)
    const skills = await loadSkills(cwd)
    if (cwd !== undefined) listedSkills.set(resolve(cwd), skills)
    return skills
  }

  let invalidateCatalogs: (() => void) | undefined
  ctx.skills.registerProvider(({ invalidate }) => {
    invalidateCatalogs = invalidate
    return {
      name: PROVIDER_NAME,
      list: async (options) =>
        (await listWorkspaceSkills(options)).map((skill) => ({
          ...toSkillSummary(skill),
          rank: SKILL_RANK,
          locator: skill.name,
        })),
      async get({ locator }, options) {
        const cwd = getLocalSkillDirectory(options)
        const skill = (await loadSkills(cwd)).find(({ name }) => name === locator)
        if (skill) recordSkillUse(runtime.openWorkspace(cwd), skill.file)
        return skill && { ...toSkillSummary(skill), content: escapeSkillWrapper(skill.content) }
      },
    }
  })

  // dsh reads its catalog after `next()` returns, so a change applies to this step.
  ctx.on(
    'agent/pre-step',
    async ({ agent }, next) => {
      try {
        const cwd = resolve(getSessionDirectory(ctx, agent.session))
        if (listedSkills.has(cwd) && !isDeepStrictEqual(listedSkills.get(cwd), await loadSkills(cwd))) {
          listedSkills.clear()
          invalidateCatalogs?.()
        }
      } catch (error) {
        // A throw from this listener would end the turn and lose the message.
        logError(error)
      }
      return next()
    },
    { prepend: true },
  )
}
