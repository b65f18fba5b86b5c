// src/core/tags.ts
var flagCache = new Uint8Array(65536);

// src/core/glossaries/terms.ts
var TERM_FIELD_KEYS = {
  aliases: ["aliases", "别名", "alias", "aka", "别称", "別名", "別稱"],
  definition: ["definition", "定义", "定義"],
  "refers to": ["refers to", "默认指代", "refersto", "默認指代"],
  boundary: ["boundary", "边界", "邊界"],
  counterexample: ["counterexample", "反例", "counter example", "counterexamples"],
  avoid: ["avoid", "避免"],
  status: ["status", "状态", "狀態"],
  note: ["note", "备注", "notes", "備註"],
  inject: ["inject", "灌注"]
};
var FIELD_IDS_BY_KEY = new Map(
  Object.entries(TERM_FIELD_KEYS).flatMap(([id, keys]) => keys.map((key) => [key, id]))
);
var hasChinese = (text) => /\p{sc=Han}/u.test(text);

// src/i18n/en/claude-code.ts
var CLAUDE_CODE_EN = {
  "claude-code.prompt-failed": ({ cause }, { program }) => `The message was sent as typed, because Steno failed (${cause}). If Steno or Node has moved, run "${program} connect claude-code".`,
  "claude-code.plugin-disabled": ({ id }) => `To enable the plugin, run "claude plugin enable ${id}".`,
  "claude-code.hooks-disabled": ({ file }) => `Claude Code runs no hooks. To enable them, remove "disableAllHooks" from ${file}.`
};

// src/i18n/reader.ts
var READERS = {
  shell: { program: "dsh-steno", selectAdvice: (fallback, { command }) => command ?? fallback },
  chat: { program: "/steno", selectAdvice: (fallback, { command }) => command ?? fallback },
  page: { program: "/steno", selectAdvice: (fallback, { page }) => page ?? fallback },
  model: { program: "/steno", selectAdvice: (fallback, { model }) => model ?? fallback }
};

// src/i18n/zh/claude-code.ts
var CLAUDE_CODE_ZH = {
  "claude-code.prompt-failed": ({ cause }, { program }) => `Steno 出错（${cause}），消息已原样发送。如果 Steno 或 Node 的路径变了，请运行“${program} connect claude-code”。`,
  "claude-code.plugin-disabled": ({ id }) => `要启用插件，请运行“claude plugin enable ${id}”。`,
  "claude-code.hooks-disabled": ({ file }) => `Claude Code 不会运行任何钩子。要启用钩子，请从 ${file} 中删除“disableAllHooks”。`
};

// src/adapters/claude-code/mod.ts
var USER_ORIGINS = /* @__PURE__ */ new Set(["composer", "bridge", "sdk"]);
var RECENT_ROW_COUNT = 8;
async function runHook($, event) {
  const input = { ...event, sessionId: await $.session.id(), cwd: await $.session.root() };
  const { hookCommand, timeoutMs } = STENO_SETTINGS;
  const { exitCode, stdout, stderr } = await $.process.run(hookCommand, { stdin: JSON.stringify(input), timeoutMs });
  if (exitCode !== 0) throw new Error(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? `exit code ${exitCode}`);
  return stdout === "" ? {} : JSON.parse(stdout);
}
async function processSubmission($, submission) {
  const rows = await $.session.messages({ last: RECENT_ROW_COUNT });
  const {
    texts,
    context = [],
    notifications = []
  } = await runHook($, {
    kind: "prompt",
    texts: [submission.text],
    author: USER_ORIGINS.has(submission.origin.kind) && !submission.isMeta ? "user" : "agent",
    isReadOnly: submission.command !== void 0,
    lastAssistantText: rows.findLast(({ role, text }) => role === "assistant" && text !== "")?.text ?? ""
  });
  for (const line of notifications) $.ui.log(line);
  const contextText = context.map(({ text }) => text).join("\n\n");
  return {
    ...submission,
    text: texts?.[0] ?? submission.text,
    ...contextText !== "" && { context: [...submission.context ?? [], contextText] }
  };
}
async function reportFailure($, error, promptText) {
  const isChinese = hasChinese(promptText) || (await $.env.get("LANG"))?.startsWith("zh");
  const cause = String(error).replace(/^Error: |\n.*/gs, "");
  $.ui.log((isChinese ? CLAUDE_CODE_ZH : CLAUDE_CODE_EN)["claude-code.prompt-failed"]({ cause }, READERS.shell));
}
function register(on) {
  on("prompt.submit", async ($, submission, next) => {
    const result = await $.env.set("DSH_STENO_MOD_SESSION", await $.session.id());
    if (result?.deny !== void 0) return next(submission);
    let processedSubmission = submission;
    try {
      processedSubmission = await processSubmission($, submission);
    } catch (error) {
      await reportFailure($, error, submission.text);
    }
    return next(processedSubmission);
  });
  on("prompt.autocomplete", { token: /[#＃][^#＃]*$/ }, async ($, draft, next) => {
    const { text, cursor, token } = draft;
    const { completions = [] } = await runHook($, { kind: "draft", text, cursor }).catch(() => ({ completions: [] }));
    const prefix = token.replace(/[#＃][^#＃]*$/, "");
    const rows = completions.map(({ text: tag, description }) => ({
      text: `${prefix}${tag} `,
      label: tag,
      description
    }));
    return { suggestions: [...(await next(draft)).suggestions, ...rows] };
  });
  on("session.load", async ($, load, next) => {
    const result = await next(load);
    const isRewind = load.id !== void 0 && load.messages !== void 0;
    if (isRewind && result.skip === void 0) await runHook($, { kind: "context-reset" });
    return result;
  });
}
export {
  register
};
