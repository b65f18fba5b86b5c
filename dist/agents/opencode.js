// src/adapters/opencode/plugin.ts
import { execFile } from "node:child_process";
import { isMainThread } from "node:worker_threads";

// src/core/text.ts
function toSingleLine(text) {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ");
}
function truncateText(text, maxLength) {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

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
var hasChinese = (text) => new RegExp("\\p{sc=Han}", "u").test(text);

// src/i18n/en/opencode.ts
var OPENCODE_EN = {
  "opencode.prompt-failed": ({ cause }, { program }) => `Your prompt was sent as typed, because Steno failed (${cause}). If Steno or Node has moved, run "${program} connect opencode".`,
  "opencode.check-failed": ({ cause }, { program }) => `A tool call was not checked against your rules, because Steno failed (${cause}). If Steno or Node has moved, run "${program} connect opencode".`
};

// src/i18n/reader.ts
var READERS = {
  shell: { program: "dsh-steno", selectAdvice: (fallback, { command }) => command ?? fallback },
  chat: { program: "/steno", selectAdvice: (fallback, { command }) => command ?? fallback },
  page: { program: "/steno", selectAdvice: (fallback, { page }) => page ?? fallback },
  model: { program: "/steno", selectAdvice: (fallback, { model }) => model ?? fallback }
};

// src/i18n/system-language.ts
function getSystemLanguage() {
  return new Intl.PluralRules().resolvedOptions().locale.startsWith("zh") ? "zh" : "en";
}

// src/i18n/zh/opencode.ts
var OPENCODE_ZH = {
  "opencode.prompt-failed": ({ cause }, { program }) => `Steno 运行失败（${cause}），消息已按原样发送。如果 Steno 或 Node 的位置变了，请运行“${program} connect opencode”。`,
  "opencode.check-failed": ({ cause }, { program }) => `Steno 运行失败（${cause}），有一次工具调用未经规则检查。如果 Steno 或 Node 的位置变了，请运行“${program} connect opencode”。`
};

// src/adapters/opencode/history.ts
var DENIAL_MARKER = /\n<!-- (steno-\S+) -->$/;
var createContextMetadata = (context) => ({ stenoContextIds: context.map(({ id }) => id) });
var formatDenial = (reason, contextId) => contextId ? `${reason}
<!-- ${contextId} -->` : reason;
function listPartContextIds({ metadata, state }) {
  if (state?.time?.compacted) return [];
  const ids = (state?.metadata ?? metadata)?.stenoContextIds;
  return Array.isArray(ids) ? ids : state?.error?.match(DENIAL_MARKER)?.slice(1) ?? [];
}
function listContextIds(messages) {
  return messages.filter(({ info }) => !info.error || info.error.name === "MessageAbortedError").flatMap(({ parts }) => parts.flatMap(listPartContextIds));
}
function dropCompactedMessages(messages) {
  const summary = messages.findLast(
    ({ info }) => info.role === "assistant" && info.summary && info.finish && !info.error
  );
  const request = messages.find(({ info }) => info.id === summary?.info.parentID);
  if (!request) return messages;
  const tailStartId = request.parts.find(({ type }) => type === "compaction")?.tail_start_id;
  return messages.slice(messages.findIndex(({ info }) => info.id === tailStartId || info.id === request.info.id));
}
function getLastAssistantText(messages) {
  const reply = messages.findLast(({ info }) => info.role === "assistant" && !info.summary);
  return (reply?.parts ?? []).flatMap(({ type, text = "" }) => type === "text" ? text : []).join("\n");
}

// src/adapters/opencode/protocol.ts
var CHECKED_TOOLS = /* @__PURE__ */ new Set(["bash", "read", "write", "edit", "apply_patch"]);

// src/adapters/opencode/plugin.ts
var TOAST_DURATION_MS = 2e4;
var MAX_CAUSE_LENGTH = 300;
var LOADED_MARK = /* @__PURE__ */ Symbol.for("dsh-steno");
var IS_RUN_PROCESS = isMainThread && process.argv.includes("run");
var selectMessages = (text) => hasChinese(text) || getSystemLanguage() === "zh" ? OPENCODE_ZH : OPENCODE_EN;
var formatLines = (lines) => lines.map((line) => `Steno: ${line}`).join("\n");
function isResponse(value) {
  return Array.isArray(value?.context) && Array.isArray(value.notifications);
}
async function runHook(input) {
  const { cliCommand, home, timeoutMs } = STENO_SETTINGS;
  const env = { ...process.env, DSH_HOME: process.env.DSH_HOME || home };
  const options = { env, timeout: timeoutMs, killSignal: "SIGKILL", maxBuffer: Infinity, windowsHide: true };
  const output = await new Promise((resolve, reject) => {
    const { stdin } = execFile(cliCommand[0], [cliCommand[1], "hook", "opencode"], options, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else reject(new Error(error.killed ? "ETIMEDOUT" : /^\w*Error\b.*/m.exec(stderr)?.[0] ?? error.message));
    });
    stdin?.on("error", () => {
    }).end(JSON.stringify(input));
  });
  const response = JSON.parse(output);
  if (!isResponse(response)) throw new TypeError(`Unexpected output: ${output}`);
  return response;
}
function createFailureResponse(code, error, text = "") {
  const cause = truncateText(toSingleLine(error instanceof Error ? error.message : String(error)), MAX_CAUSE_LENGTH);
  const response = { context: [], notifications: [selectMessages(text)[code]({ cause }, READERS.shell)] };
  return response;
}
async function createHooks(host) {
  if (LOADED_MARK in host) return {};
  Object.assign(host, { [LOADED_MARK]: true });
  const { client, directory: cwd, worktree } = host;
  let instructions = [];
  const steps = /* @__PURE__ */ new Map();
  let toast = { lines: [], endTime: 0 };
  async function notifyUser(lines) {
    if (lines.length === 0) return;
    if (IS_RUN_PROCESS) {
      process.stderr.write(`${formatLines(lines)}
`);
      return;
    }
    const displayedLines = Date.now() < toast.endTime ? toast.lines.slice(-3) : [];
    toast = { lines: [.../* @__PURE__ */ new Set([...displayedLines, ...lines])], endTime: Date.now() + TOAST_DURATION_MS };
    const message = toast.lines.join("\n\n");
    const body = { title: "Steno", message, variant: "warning", duration: TOAST_DURATION_MS };
    await client.tui.showToast({ body }).catch(() => {
    });
  }
  async function describeSession(id) {
    const { parentID, permission } = (await client.session.get({ path: { id }, throwOnError: true })).data;
    const hasRunRule = permission?.some((rule) => rule.permission === "plan_exit" && rule.action === "deny") ?? false;
    return {
      origin: { sessionId: parentID ?? id, subagentId: parentID && id, cwd, worktree, instructions },
      hasRunRule
    };
  }
  async function requestPromptResponse(id, texts, isCommand) {
    const { origin, hasRunRule } = await describeSession(id);
    const messages = dropCompactedMessages((await client.session.messages({ path: { id }, throwOnError: true })).data);
    return runHook({
      ...origin,
      kind: "prompt",
      texts,
      author: isCommand || origin.subagentId ? "agent" : "user",
      isFromRun: IS_RUN_PROCESS || isMainThread && hasRunRule,
      visibleContextIds: listContextIds(messages),
      lastAssistantText: getLastAssistantText(messages)
    });
  }
  return {
    config: async (config) => {
      instructions = config.instructions ?? [];
    },
    "command.execute.before": async (_, { parts }) => {
      for (const part of parts) if (part.type === "text") part.metadata = { ...part.metadata, stenoIsCommand: true };
    },
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const textParts = parts.filter(({ type, synthetic, ignored }) => type === "text" && !synthetic && !ignored);
      if (textParts.length === 0) return;
      const typedTexts = textParts.map(({ text = "" }) => text);
      const isCommand = textParts.some(({ metadata }) => metadata?.stenoIsCommand);
      const { texts, context, notifications } = await requestPromptResponse(sessionID, typedTexts, isCommand).catch(
        (error) => createFailureResponse("opencode.prompt-failed", error, typedTexts.join(""))
      );
      for (const [index, part] of textParts.entries()) part.text = texts?.[index] ?? part.text;
      const appendPart = (fields) => {
        const id = `${parts.reduce((greatest, part2) => part2.id > greatest ? part2.id : greatest, "")}0`;
        const part = { id, sessionID, messageID: message.id, type: "text", synthetic: true, ...fields };
        parts.push(part);
      };
      for (const item of context) appendPart({ text: `

${item.text}`, metadata: createContextMetadata([item]) });
      if (notifications.length > 0 && !IS_RUN_PROCESS) {
        appendPart({ text: formatLines(notifications), ignored: true, time: { start: Date.now(), end: Date.now() } });
      }
      await notifyUser(notifications);
    },
    "experimental.chat.messages.transform": async (_, { messages }) => {
      const sessionId = messages[0]?.info.sessionID;
      if (sessionId)
        steps.set(sessionId, {
          id: crypto.randomUUID(),
          visibleContextIds: listContextIds(messages),
          callContext: /* @__PURE__ */ new Map()
        });
    },
    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      if (!CHECKED_TOOLS.has(tool)) return;
      const step = steps.get(sessionID);
      const call = {
        kind: "tool-call",
        tool,
        args,
        stepId: step?.id,
        visibleContextIds: step?.visibleContextIds
      };
      const { decision, context, notifications } = await describeSession(sessionID).then(({ origin }) => runHook({ ...origin, ...call })).catch((error) => createFailureResponse("opencode.check-failed", error));
      await notifyUser(notifications);
      if (decision) throw new Error(formatDenial(decision.reason, decision.contextId));
      if (context.length > 0) step?.callContext.set(callID, context);
    },
    "tool.execute.after": async ({ sessionID, callID }, result) => {
      const context = steps.get(sessionID)?.callContext.get(callID);
      if (!context) return;
      result.output = [result.output, ...context.map(({ text }) => text)].join("\n\n");
      result.metadata = { ...result.metadata, ...createContextMetadata(context) };
    }
  };
}
export {
  createHooks as default
};
