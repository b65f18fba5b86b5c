// Patterns for the labels and headings of team-format glossaries. Each is matched against lowercase text.
import { toFieldId, isKnownField } from '../../core/glossaries/terms.ts'

const DEFINITION_LABEL =
  /^(?:(?:short |brief |plain |canonical |working |one-line )?(?:defini|descri|meaning|explanation)\p{L}*(?![\p{L} ]* of )(?:$|[ /(（])|plain[ -](?:english|language|words)|what (?:it|this|that) (?:is|means|does)|means$|signif|bedeutung|.{0,5}(?:定[义義]|含[义義]|释义|釋義|解[释釋]|意思|是什么)|.{0,4}(?:[说說]明|描述)$|一句话|大白话|意味$)/u
const ALIAS_LABEL =
  /^(?:synonyms?|also (?:known as|called|written)|(?:other|alt(?:ernate|ernative|\.)?) names?|a\.?k\.?a\.?|abbr(?:ev(?:iation)?)?s?\.?|acronyms?|short (?:name|form)|full (?:name|form|term)|stands for|expansion|english(?: (?:name|term))?|chinese(?: (?:name|term))?|en|zh|cn|(?:英文|中文|英语)(?:名称?|术语|全称|译名|翻译|原文|对照|对应)?|译名|[缩縮][写寫]|简称|全称|同义词|[又俗亦也]称|又名|[也又]叫|其[他它](?:叫法|名称|说法))(?:$| ?[/(（])/
const AVOID_LABEL =
  /avoid(?!ance)|^(?:do not|don't|never) (?:use|say|call)|^not$|^(?:避免|禁用|禁止|不要[用叫说]|不用|勿用|不叫|不推荐)/
const ANNOTATION_LABEL =
  /^(?:examples?\b|e\.g\.|for example|see(?: also)?$|related\b|learn more|notes?$|usage$|analogy$|when to use|why it matters|tip$|important$|warning$|deprecated\b(?:$| term)|last updated$|(?:最[后近]更新|维护者)$|(?:示例|例子|举例|例如|例|注|注意|提示|类比|用法|(?:另请|也可)?参[见阅考]|另见|详见|相关(?![方性度人]|系数)\p{L}{0,2})$)/u

/** The header of a column that unambiguously contains terms. */
export const TERM_COLUMN =
  /^(?:\p{L}+ )?(?:terms?|concepts?|words?|phrases?|jargon|terminology)(?:$|[ /(（])|^(?:termo|término|terme|begriff)|术语|術語|名词|名詞|概念|词[汇条语]?$|用[语語]/u
/** The header of a column that numbers or categorizes the rows. */
export const SORTING_COLUMN = /^(?:#|no\.?|id|category|group|area|domain|序号|编号|分类|类别|领域|)$/
/** The header of a first column whose rows are events or links rather than names. */
export const NON_TERM_COLUMN =
  /^(?:date|version|revision|rev|when|step|from|author|link|document|doc|file|path|question|rule|日期|时间|版本号?|步骤|作者|链接|文档|文件|路径|问题|规则)$/
/** The header of a column to use as the definition if there is no definition column. */
export const FALLBACK_DEFINITION_COLUMN =
  /^(?:purpose|role|responsibility|summary|details?|notes?|full (?:name|form|term)|stands for|expansion|用途|作用|职责|功能|简介|备注|全称|英文全称)$/

/** The header of a column that translates each name. */
export const TRANSLATION_COLUMN =
  /^(?:english|chinese|translation|en|zh|cn|[中英]文|英语)(?: (?:name|term)|名称?|术语)?(?:$| ?[/(（])|译[文名法]|翻译/

/** A label of document metadata above the terms. */
export const METADATA_LABEL =
  /^(?:(?:document |doc )?(?:version|status|owners?|date|purpose|scope)|(?:last )?(?:updated?|modified|reviewed)|created|authors?|maintainers?|audience|source|project|how to .*|(?:文档)?(?:版本号?|状态|目的|用途|说明)|日期|作者|维护[者人]?|负责人|(?:最[后近])?更新(?:日期|时间)?|创建(?:日期|时间)|适用范围|范围|读者|来源|项目)$/

/** The metadata labels that are also common terms. */
export const AMBIGUOUS_METADATA_LABEL =
  /^(?:project|owner|author|source|status|version|项目|负责人|作者|来源|状态|版本)$/
/** A value that is an explanation rather than a name, date or number. */
export const EXPLANATORY_VALUE = /^(?:an?|the|one|who|what|where) \D+ \D+$|^\D*\p{sc=Han}的\p{sc=Han}\D*$/iu

/** A label that describes how the file is maintained. */
export const MAINTENANCE_LABEL =
  /\b(?:review(?:ers?|ed)?|cadence|updat(?:es?|ed|ing)|maintained|contact|approv(?:ers?|ed|al)|adding|editing|removing|frequency)\b|^when to |更新|评审|审[核阅]|联系|新增/
/** A heading either of text about the file's maintenance or, in some domains, of terms. */
export const MAINTENANCE_TITLE =
  /^(?:(?:glossary|document|doc) (?:status|info(?:rmation)?|control|details)|(?:(?:glossary|document|doc) )?(?:maintenance|ownership|governance|stewardship|housekeeping|upkeep|meta(?:data)?|maintainers|versioning|updates|updating|review (?:process|schedule|cadence))(?: (?:and|&) \w+| (?:rules?|policy|process|guide(?:lines)?))?|keeping (?:this|it|the glossary)\b.*|(?:文档|词汇表)?(?:维护|治理|元(?:信息|数据))(?:[与和及]\p{sc=Han}{2}|信息|机制|流程|责任)?|文档(?:信息|状态))(?: ?[(（].*)?$/u
/** Text that unambiguously refers to the glossary file. */
export const FILE_SELF_REFERENCE =
  /\bglossary\b|\bthis (?:document|file|page|list)\b|\b(?:new|add an?) terms?\b|本文|术语表|词汇表|新增?术语/i

/** The typical start of a definition. */
export const DEFINITION_OPENING =
  /^(?:an?|the|one) |^(?:一[个种组份段条]|是?指)|^[^，。]{0,30}的[^，。]{1,8}(?:[，。]|$)/i
/** Text that refers to the glossary itself. */
export const GLOSSARY_SELF_REFERENCE = /\b(?:glossary|terms?|document|below|following)\b|术语|词汇|本文|[以如]下/i

/** A heading that names a category of terms. */
export const GROUP_TITLE =
  /\b(?:glossary|terms|terminology|concepts|definitions|vocabulary|abbreviations|acronyms|ubiquitous language)\b|^(?:language|[a-z](?: ?[-–] ?[a-z])?)$|术语|術語|名词|概念$|词汇|缩写|缩略/
/** A heading of prose about the glossary or about several terms. */
export const PROSE_TITLE =
  /^(?:intro(?:duction)?|overview|about(?: this\b.*)?|purpose(?: and scope)?|preface|summary|background|(?:table of )?contents|toc|navigation|(?:alphabetical |term |quick )index|how to\b.*|using this\b.*|usage(?: notes| guidelines| rules)?|(?:naming |writing )?conventions|contributing|maintenance notes|maintaining\b.*|adding\b.*|change ?log|(?:revision|version|change|document) history|references|sources|further reading|see also|related (?:doc|link|resource|read|page|file)\p{L}*|(?:additional |external )(?:resources|links)|next steps|notes|examples|faq|todo|open questions|(?:key |entity |domain )?relationships|(?:key |domain )?invariants|example dialog(?:ue)?s?|(?:[\w-]+ )?ambiguities|(?:terms|words) to avoid)(?: ?[(（].*)?$|^(?:[简介]介?绍?|前言|引言|概[述览]|背景|目[录的]|导航|说明|总结|附录|备注|示例|示例对话|关系|常见问题)$|(?:使用|阅读|文档|维护|编写|更新|书写|命名|标识)(?:说明|指南|方法|方式|规[则范]|约定|建议)|如何|怎么[用读]|(?:术语|字母|快速)索引|(?:更新|变更|修订|版本)(?:记录|日志|历史)|术语表?(?:更新|维护)|示例$|参考(?:资料|文献|链接|文档)|相关(?:文档|链接|资源)|延伸阅读|学习(?:建议|路[径线])|注意事项|易混|歧义/u

/** Returns the field id for a team-format `label`. An unknown label is its own id. */
export function resolveLabelFieldId(label: string): string {
  const id = toFieldId(label)
  if (isKnownField(id)) return id
  if (AVOID_LABEL.test(id)) return 'avoid'
  return ALIAS_LABEL.test(id) ? 'aliases' : DEFINITION_LABEL.test(id) ? 'definition' : id
}

/** Splits a column header such as `别名 (其他叫法)` into its label and the note after it. */
export function splitColumnHeader(header: string): { label: string; note: string } {
  const [, label = header, note = ''] = /^(.+?) ?(?:[(（[【/／,，:：*]| [-–—] ) ?(.*)$/.exec(header) ?? []
  return { label, note }
}

/** Returns the field id for a column `header`, whose first line is `firstLine`. A note does not change the id. */
export function resolveColumnFieldId(header: string, firstLine: string): string {
  const { label, note } = splitColumnHeader(firstLine)
  const headerId = resolveLabelFieldId(header)
  // Outside a table, "Also:" starts a sentence.
  const labelId = toFieldId(label) === 'also' ? 'aliases' : resolveLabelFieldId(label)
  // `别名（禁用）` lists the words to avoid.
  if (labelId === 'aliases' && (headerId === 'avoid' || resolveLabelFieldId(note) === 'avoid')) return 'avoid'
  return isKnownField(labelId) ? labelId : headerId
}

/** Returns whether the field `id` annotates the preceding term, and is therefore never a term itself. */
export function isAnnotationField(id: string): boolean {
  return id === 'avoid' || ANNOTATION_LABEL.test(id)
}
