// Selects instruction files as the `agent-instructions` plugin of dsh 0.4 does with its default configuration.
import { dirname, join } from 'node:path'
import { FileError } from '../../i18n/error.ts'
import { readTextIfExists, statIfExists } from '../fs/files.ts'
import { resolveAgentsHome } from '../fs/paths.ts'
import type { WorkspacePaths } from '../sources/sources.ts'

const PROJECT_FILE_NAMES = ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md']
const MAX_FILE_BYTES = 1_048_576
/** The budget of the global files, and separately that of the project's files. */
export const INSTRUCTIONS_BUDGET_BYTES = 65_536

export interface SentInstructionFile {
  file: string
  /** The part of the file that is sent. It is empty if the file is dropped. */
  text: string
  isOverBudget: boolean
}

/** Returns `''` for a file that dsh skips. */
function readInstructions(file: string): string {
  try {
    const stats = statIfExists(file)
    return (stats && stats.size <= MAX_FILE_BYTES && readTextIfExists(file, stats)) || ''
  } catch (error) {
    if (error instanceof FileError) return ''
    throw error
  }
}

/** Reads `files`, and omits each one whose trimmed text equals that of an earlier one. */
function readDistinctFiles(files: readonly string[]): SentInstructionFile[] {
  const seenTexts = new Set([''])
  return files
    .map((file) => ({ file, text: readInstructions(file), isOverBudget: false }))
    .filter(({ text }) => seenTexts.size < seenTexts.add(text.trim()).size)
}

/** Drops the broadest files of `chain` until the rest fit. The last file is truncated instead. */
function applyBudget(chain: readonly SentInstructionFile[]): SentInstructionFile[] {
  let remainingBytes = chain.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0)
  return chain.map((entry, index) => {
    if (remainingBytes <= INSTRUCTIONS_BUDGET_BYTES) return entry
    const bytes = Buffer.from(entry.text)
    remainingBytes -= bytes.length
    const text = index === chain.length - 1 ? bytes.toString('utf8', 0, INSTRUCTIONS_BUDGET_BYTES) : ''
    return { file: entry.file, text, isOverBudget: true }
  })
}

/** Lists the instruction files of every request in `paths.cwd`, broadest first. */
export function listSentInstructionFiles({ home, directories }: WorkspacePaths): SentInstructionFile[] {
  const globalFiles = [home, resolveAgentsHome()].map((directory) => join(directory, 'AGENTS.md'))
  const projectFiles = directories
    .toReversed()
    .flatMap((directory) => PROJECT_FILE_NAMES.map((name) => join(directory, name)))
    .filter((file) => !globalFiles.includes(file))
  const projectChain = [...Map.groupBy(projectFiles, (file) => dirname(file)).values()].flatMap(readDistinctFiles)
  return [readDistinctFiles(globalFiles), projectChain].flatMap(applyBudget)
}
