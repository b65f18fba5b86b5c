// Message codes by enum value, for the tables that several commands and tools share.

export const ORIGIN_CODES = {
  config: 'origin.config',
  environment: 'origin.environment',
  project: 'origin.project',
  personal: 'origin.personal',
} as const

export const LAYER_CODES = { project: 'layer.project', task: 'layer.task', general: 'layer.general' } as const

export const TERM_ACTION_CODES = {
  created: 'term.created',
  updated: 'term.updated',
  unchanged: 'term.unchanged',
} as const
