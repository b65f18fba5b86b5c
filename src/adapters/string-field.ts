import { isRecord } from '../formats/settings/config.ts'

/** Returns the value of `key` if it is a string, and otherwise `''`. */
export const getStringField = (record: unknown, key: string): string =>
  isRecord(record) && typeof record[key] === 'string' ? record[key] : ''
