// Lists the skills that Steno offers to a host. To offer another kind of skill, add a function to `SKILL_LISTERS`.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { memoizeByIdentity } from '../../core/memoize.ts'
import { type ComponentFile, fillPathVariables } from '../../formats/external/component.ts'
import { formatProjectRuleSkill } from '../../i18n/model.ts'
import { lazy } from '../../lazy.ts'
import { ignoreSystemErrors } from '../../store/fs/files.ts'
import { resolveAgentsHome, resolveRealPath } from '../../store/fs/paths.ts'
import { hashText } from '../../store/hash.ts'
import { getSourcePriority, type Provenance } from '../../store/sources/provenance.ts'
import { getRuleDisplayPath, getRuleName } from '../rules/scoped-matching.ts'
import type { Workspace } from '../workspace.ts'

export interface Skill {
  /** Lowercase ASCII words joined by `-`. */
  name: string
  /** Never empty. */
  description: string
  /** The instructions. No command in them is run. */
  content: string
  file: string
  /** The base of the relative paths in `content`. Omitted if the skill has no files of its own. */
  directory?: string | undefined
  isModelInvocable: boolean
  isUserInvocable: boolean
}

interface SkillGroup {
  provenance: Provenance
  skills: readonly Skill[]
  /** Some of the group's skills could not be loaded, so their names are unknown. */
  isIncomplete?: boolean
}

/** Converts `tag` to a `Skill.name`. Chinese characters become pinyin. */
export function toSkillName(tag: string): string {
  const latinText = tag.normalize('NFKD').replace(/\p{sc=Han}/gu, (char) => {
    const [readings = []] = lazy('pinyin-pro').polyphonic(char, { toneType: 'none', type: 'array', v: true })
    return `-${readings[0] ?? ''}-`
  })
  const words = latinText
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g)
  return words?.join('-') ?? toSkillName(`skill-${hashText(tag).slice(0, 8)}`)
}

const convertToSkills = memoizeByIdentity((components: readonly ComponentFile[]) =>
  components.flatMap((component): Skill[] => {
    const { name, file, skill, skillDirectory } = component
    if (!skill) return []
    const { description, body, isModelInvocable, isUserInvocable } = skill
    return [
      {
        name: toSkillName(name),
        description: description || name,
        content: fillPathVariables(body, component),
        file,
        directory: skillDirectory,
        isModelInvocable,
        isUserInvocable,
      },
    ]
  }),
)

function listSourceSkills({ componentSources, configuredSources }: Workspace): SkillGroup[] {
  return [
    ...componentSources.map(({ provenance, conversion }) => ({
      provenance,
      skills: convertToSkills(conversion?.components ?? []),
      isIncomplete: conversion?.diagnostics.length !== 0,
    })),
    ...configuredSources
      .filter(({ pack, path }) => pack && path === undefined)
      .map(({ provenance }) => ({ provenance, skills: [], isIncomplete: true })),
  ]
}

/** Offers each rule that has no paths and is not always on. Without a description, only the user can invoke it. */
function listRuleSkills({ scopedRules, paths }: Workspace): SkillGroup[] {
  return scopedRules.rules
    .filter(({ mode }) => mode === 'description')
    .map((rule) => {
      const { file, description, text, parentSource } = rule
      const { provenance } = parentSource
      const name = getRuleName(rule)
      const skill: Skill = {
        name: toSkillName(name),
        description: description || name,
        content: provenance.owner === 'project' ? formatProjectRuleSkill(getRuleDisplayPath(rule, paths), text) : text,
        file,
        isModelInvocable: description !== '',
        isUserInvocable: true,
      }
      return { provenance, skills: [skill] }
    })
}

const SKILL_LISTERS: readonly ((workspace: Workspace) => SkillGroup[])[] = [listSourceSkills, listRuleSkills]

const getRealDirectory = memoizeByIdentity(({ directory }: Skill) => directory && resolveRealPath(directory))

function listRealChildPaths(directory: string): string[] {
  return (ignoreSystemErrors(() => readdirSync(directory)) ?? []).map((name) => resolveRealPath(join(directory, name)))
}

/**
 * Returns one skill for each name: that of the source with the highest priority. It omits the skills in
 * `hostDirectories`, which the host reads itself.
 */
export function listSkills(workspace: Workspace, hostDirectories: readonly string[] = []): Skill[] {
  const groups = SKILL_LISTERS.flatMap((listGroups) => listGroups(workspace)).toSorted(
    (a, b) => getSourcePriority(a.provenance, false) - getSourcePriority(b.provenance, false),
  )
  // An untrusted skill could otherwise take the name of a trusted one that failed to load.
  const withholdsUntrusted = groups.some(({ provenance, isIncomplete }) => provenance.isTrusted && isIncomplete)
  const skillsByName = new Map<string, Skill>()
  for (const { provenance, skills } of groups)
    for (const skill of provenance.isTrusted || !withholdsUntrusted ? skills : [])
      if (!skillsByName.has(skill.name)) skillsByName.set(skill.name, skill)
  if (skillsByName.size === 0) return []
  const hostSkillPaths = new Set<string | undefined>(hostDirectories.flatMap(listRealChildPaths))
  return [...skillsByName.values()].filter((skill) => !hostSkillPaths.has(getRealDirectory(skill)))
}

/** Returns the skills that Steno offers to dsh, which reads its own skill directories. */
export function listDshSkills(workspace: Workspace): Skill[] {
  const { root, home } = workspace.paths
  const dshDirectories = [join(root, '.dsh'), join(root, '.agents'), home, resolveAgentsHome()]
  return listSkills(
    workspace,
    dshDirectories.map((directory) => join(directory, 'skills')),
  )
}
