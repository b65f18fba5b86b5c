import z from '@deepseek-ai/schemastery'
import { StateFile } from './state-file.ts'

export interface DetectionCounts {
  /** The number of classifier calls. */
  calls: number
  suggestions: number
}

const COUNTS_SCHEMA = z.object({ calls: z.natural().default(0), suggestions: z.natural().default(0) })

/** Counts the classifier calls of detection, and the suggestions that they produced. */
export class DetectionCountStore {
  private readonly file: StateFile<DetectionCounts>

  constructor(home: string) {
    this.file = new StateFile(home, 'usage', 'detection.json', COUNTS_SCHEMA)
  }

  read(): DetectionCounts {
    const { calls, suggestions } = this.file.read()
    return { calls, suggestions }
  }

  async recordCall(suggestionCount: number): Promise<void> {
    await this.file.update(({ calls, suggestions }) => ({
      calls: calls + 1,
      suggestions: suggestions + suggestionCount,
    }))
  }
}
