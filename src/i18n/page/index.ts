// The browser bundle includes this module, so it must not import the server's tables, directly or through render.ts.
import { PAGE_EN } from '../en/page/index.ts'
import type { Language } from '../message.ts'
import { renderTemplate, type TemplateArguments, type Translation } from '../template.ts'
import { PAGE_ZH } from '../zh/page/index.ts'

type PageTable = Translation<typeof PAGE_EN>

export type Translator = <Key extends keyof PageTable>(key: Key, ...args: TemplateArguments<PageTable[Key]>) => string

export interface LocalizedProps {
  t: Translator
}

function createTranslator(table: PageTable): Translator {
  return (key, ...[params]) => renderTemplate(table[key], params)
}

export const PAGE_TRANSLATORS: Record<Language, Translator> = {
  en: createTranslator(PAGE_EN),
  zh: createTranslator(PAGE_ZH),
}
