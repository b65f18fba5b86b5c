import { quoteExcerpt } from '../../core/text.ts'
import type { Reader } from '../reader.ts'

/** Messages of skills and Claude Code plugins. */
export const SKILLS_EN = {
  'skill.bad-link':
    'This link resolves outside its repository or plugin, or to another type of file, so it is not read. Replace it with a copy.',
  'skill.cannot-remove': ({ tag, file }: { tag: string; file: string }) =>
    `#${tag} is a skill. To remove it, delete the directory that contains ${file}.`,
  'skill.duplicate': ({ file }: { file: string }) =>
    `${file} has the same name, and is used instead. To use both, rename one.`,
  'skill.renamed': ({ tag }: { tag: string }) =>
    `Another skill or command of this source has that name, so this one is #${tag}.`,
  'skill.no-description':
    'The model is not offered this skill, because it has no description. Start the file with front matter that has a "description".',
  'skill.imported': (_: unknown, { program }: Reader) =>
    `Only the skill's text is copied, with the path of its directory. To let the model find it as a skill, run "${program} use <path>" instead.`,
  'skill.no-file-modes': ({ name }: { name: string }, { program }: Reader) =>
    `The pack ${quoteExcerpt(name)} was fetched without executable bits, so the scripts of its skills may not start. To restore them, run ${program} sync.`,
  'plugin.bad-manifest': 'This manifest is not a valid JSON object, so it is ignored. Correct its syntax.',
  'plugin.path-outside': ({ path }: { path: string }) =>
    `The path ${quoteExcerpt(path)} leaves the plugin or marketplace, so it is not read. Move its files inside.`,
  'plugin.missing-path': ({ path }: { path: string }) =>
    `The path ${quoteExcerpt(path)} does not exist. Correct it, or remove it from the manifest.`,
  'plugin.remote': 'This plugin is not in the marketplace itself, so it is left out. Add its repository as a pack.',
  'plugin.inline-command': 'This command has no file, so it is left out. Move its text to a Markdown file.',
  'plugin.agents': ({ plugin }: { plugin: string }) => `The agents of the plugin ${quoteExcerpt(plugin)} are left out.`,
  'plugin.hooks': ({ plugin }: { plugin: string }) =>
    `The hooks of the plugin ${quoteExcerpt(plugin)} are left out, and never run.`,
  'plugin.mcp-servers': ({ plugin }: { plugin: string }) =>
    `The MCP servers of the plugin ${quoteExcerpt(plugin)} are left out, and never started.`,
}
