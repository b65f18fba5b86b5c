// Patterns for phrases that state a rule or a definition. English input must be in lower case.

const combinePatterns = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'u')

/** An explicit statement that an instruction is permanent. */
export const PERMANENCE_SIGNAL = combinePatterns(
  /\b(?:from (?:now|here) on|(?:going|moving) forwards?|in (?:the )?future|for future|next time|as a rule|henceforth)\b/,
  /\b(?:(?:keep|bear) in mind|rule of thumb|(?:house|team|ground|general|hard) rules?|for the record|ever again)\b/,
  /\b(?:agents|claude|gemini)\.md\b|\.cursorrules\b|\bto (?:your )?memory\b|(?:^|[.,;!] |please |and )remember\b/,
  /今后|今後|往后|往後|从现在|從現在|从今|下次|下回|一律|一直都|任何时候|任何情况|[记記][住着]|牢记|切记/,
  /(?:^|[，。,.；;！! ]|[你请那但我们])以[后後](?!再)/,
)

/** The user is repeating an earlier instruction. */
export const REPETITION_SIGNAL = combinePatterns(
  /\b(?:told you|tell you again|(?:i|i've|we) (?:already|have already) (?:said|asked)|as i said|like i said|didn't i)\b/,
  /\b(?:how many times|for the last time|you (?:keep|always|never)|(?:stop|quit) (?:\w+ly )?(?!\w*thing\b)\w{2,}ing)\b/,
  /说过|說過|讲过|强调过|说了(?:多少|几|好几|很多|不要|别)|[别別]再|不要再|[别別](?:老|总|每次)|你(?:又|老是|总是)|怎么又/,
  /\bagain with\b|\byou(?:'re| are|'ve)? \w+(?:ed|ing) .{0,40}\bagain\b|又(?:加|用|写|改|删|忘|把|给|自己|自动)/,
)

export const DEFINITION_SIGNAL = combinePatterns(
  /\bby .{1,60} (?:i|we) mean\b|\b(?:i|we) (?:say|call)\b|\b(?:stands for|refers to|is short for|a\.?k\.?a)\b/,
  /\bis (?:our|my) (?:word|name|term)\b|\bis what (?:i|we)\b|(?<!\b(?:that|this|it|which|what)) means\b/,
  /指的是|就是指|是指|的意思是|叫做|叫作|简称|[称稱][为作之]|管.{1,20}叫|[我咱]们?(?:所)?说的?[“"「]/,
  // A leading name followed by its definition: `"the box" is…`, `PDP = …`, `B 端就是…`.
  /^[“"「'][^”"」']{1,30}[”"」'] ?(?:is|are|是|指)|^[\p{L} ]{1,20} ?[=＝] ?\p{L}+(?: \p{L}|\p{sc=Han})/u,
  /^[^，,这那我你他它还也]{2,10}(?:就是|代表)(?![不没这那])|^(?!th[aei]|it\b)(?:\S+ ){1,3}is our\b/,
)

export const REPLY_LANGUAGE_SIGNAL = combinePatterns(
  /\b(?:answer|repl(?:y|ies)|respond|speak|talk|write|comments?|messages?|docs)\b[^.]{0,30}\b(?:english|chinese|japanese|korean|spanish|french|german|portuguese|russian)\b/,
  /(?:用|说|說|讲|写|寫)(?:简体|繁體|繁体)?(?:中文|英文|英语|汉语|日语)|(?:中文|英文)(?:回[答复覆]|注释|输出|交流)/,
)

/** A directive that applies beyond one task. It is matched against one clause, without `OPENING_WORDS`. */
export const DIRECTIVE_SIGNAL = combinePatterns(
  /\b(?:always|never|must|avoid|whenever|(?:every|each|any) ?time|by default|at all times|everywhere|under no)\b/,
  /^(?:only|stick (?:to|with)|default to|follow|leave|skip the|be|less|fewer|every|each)\b|^\S+(?: \S+){0,2} only$/,
  /(?<!\b(?:i|they|still|that) )\b(?:don'?t|do not) (?!know|think|see|understand|have|worry|care|get|work|mind|seem)/,
  /^no (?!problem|worries|luck|change|idea|need|thanks|wait|go\b|(?:i|it'?s?|th[aei]\w*|we|you|not|still|just)\b)\S/,
  /^(?:use|write|keep|put|name|prefix|indent|wrap|store|sort|treat|pin|squash|sign) (?!(?:th[aei]\w*|an?|it|me|going|trying|working|up)\b)\S/,
  /^(?:ask|check with|confirm with)\b|\bwithout (?:asking|my |permission|approval|a (?:test|review|ticket))/,
  /^(?:before|after|when|if) (?:you |\w+ing\b)(?!need|want|can|think)|\b(?:before|after) (?:you|every|each|any|\w+(?:ting|shing|ging))\b/,
  /^(?:all|any(?:thing)?|everything|new|(?:make sure|ensure)(?: that)? (?:every|each|any|all)) .{2,50}\b(?:should|needs?|requires?|ha(?:s|ve)|gets?|go(?:es)?|uses?|are|is)\b/,
  /\b(?:on|for|in|to|with) (?:every|each|all new)\b|\bin all\b|\bno need (?:to|for)\b|\bwhen(?:ever)? you\b|\byou (?:should|shouldn't|may not|can't|are not to|have to)\b/,
  /(?:不要|[^特区分识级类个性告][别別]|^[别別]|不许|不許|不准|不得|不让|不允许|不可以|禁止|严禁|避免|杜绝|少用|勿)(?![紧的人急了])./,
  /不(?:能|用|需要|写|加|超过)(?![了用]|正常|访问|登录|打开|运行|显示)|只(?:能|准|许|要|用|走|写|改|读)|所有|每[次个条條一]/,
  /都(?![不没是有好可已还]|.{0,4}不)|必须|必須|务必|一定要|永[远遠]|始终|总是|统一|一概|尽量|优先|全部用|默认/,
  /(?:之?前|时候?|之?后)(?:先|要|请|问|再|自动)|(?<!不)记得|改完|写完|命名|缩进|风格|啰嗦|废话|简[洁短]/,
)

/** A preference or a project convention. It is matched like `DIRECTIVE_SIGNAL`. */
export const CONVENTION_SIGNAL = combinePatterns(
  /\bprefer|\bi (?:\w+ly )?(?:hate|dislike|can't stand|like (?:my|to)|don't (?:like|use|want)|use)\b|\bi'd rather\b/,
  /\bwe (?:only |all |still )?(?:use|put|keep|write|name|follow|store|deploy|ship|indent|allow|support|commit|squash|target|do|run|dropped|switched|moved)\b/,
  /\b(?:we're|we are|i'm|i am) (?:still )?on\b|^(?:our|my) \w+(?: \w+){0,2} (?:\w+s|are|use|require|live)\b/,
  /\b(?:conventions?|policy|style guide|(?:not|n't) (?:allowed|acceptable|permitted)|forbidden|banned|off[- ]limits|no-go|mandatory|read-only)\b/,
  /\b(?:in|for|on) (?:this|our|my|all) (?:project|repo(?:sitory)?|code ?base|team|machine|company)s?\b/,
  /^(?:this|the) (?:project|repo|codebase) (?:uses|is|requires|follows|targets)\b/,
  /\b(?:uses?|are|is|go|goes|do|follows?)\b.{0,40}(?<!\b(?:in|from|to|is|it|over|up|right)) here$|\bhere (?:are \w+(?:ed|en)|use|we)\b|\baround here\b/,
  // A plural without an article is a general statement: "Tests live in…".
  /^(?!(?:th[aeio]\w*|it|i|we|you|they|an?|some|there)\b)(?:\S+ ){0,2}\S*[^s\s']s (?:should|belong|live|go|are|use|follow|get|need|stay|start|take)\b/,
  /我(?:更|比较|不)?(?:习惯|喜欢|偏好|讨厌|一般|通常|用的)|我的.{1,6}是|[规規][范範矩定]|约定|惯例|原则|底线|(?:基本|硬性)要求|[要得需]兼容/,
  /[本这該该]个?(?:项目|仓库|工程|团队)(?:里|中)?.{0,8}[是用]|(?:我们|咱们?|团队|公司)(?!先|来|继续|现在|需要|可以)/,
  /(?:线上|生产|服务器)(?:环境)?(?:还?是|用|跑)|^[^把请帮改试先]{2,14}(?<![使应调引作没好可不])(?:用(?!户|到|了)|走|放(?!大|弃|心)|存(?!在))/,
)

/** "X, not Y" corrects a choice. It spans two clauses, so it is matched in the whole sentence. */
export const CONTRAST_SIGNAL =
  /[^,]{2}, (?:not|never|no) (?!th[aei]|sure|yet|work|really|just)|\b(?:use|uses|with|via)\b[^,.]{1,40} (?:instead of|rather than) |而不是|而非|.{4}[，,] ?不是|.{2}是.{2,20}不是/
