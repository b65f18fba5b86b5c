// A dsh plugin that lets a test act as the user. It runs inside dsh and receives calls over the IPC channel.
import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'

export const name = 'test-driver'
export const inject = ['agents', 'agentDefaultModel', 'sessions']

const createUserMessage = (content, source = { kind: 'user' }) => ({
  id: randomUUID(),
  role: 'user',
  content: typeof content === 'string' ? [{ type: 'text', text: content }] : content,
  source,
})

const getEvents = (session) => session.snapshotEvents?.() ?? session.events

export function apply(ctx) {
  const agents = new Map()
  const getAgentOptions = () => {
    const { provider, model } = ctx.agentDefaultModel.currentSelection()
    return { provider, model }
  }
  const registerAgent = async ({ agent }) => {
    await agent.whenIdle()
    agents.set(agent.id, agent)
    return agent.id
  }

  let approvalOutcome
  const approvalReasons = []
  ctx.on('approval/request', ({ reason }, next) => {
    approvalReasons.push(reason)
    return approvalOutcome ?? next()
  })

  let questionProvider
  const [answers, cards] = [[], []]
  async function answerUserQuestion({ questions: [question], signal }) {
    const card = { ...question, withdrawn: false }
    cards.push(card)
    if (answers.length === 0) {
      await new Promise((resolve) => signal.addEventListener('abort', resolve))
      card.withdrawn = true
    }
    const answer = card.withdrawn ? null : answers.shift()
    if (answer === null) throw new Error('dismissed')
    return {
      answers: [
        typeof answer === 'string'
          ? { id: question.id, selected: [answer] }
          : { id: question.id, selected: [], ...answer },
      ],
    }
  }

  const handlers = {
    create: async (cwd) =>
      registerAgent(
        await ctx.agents.create({
          sessionId: `session-${randomUUID()}`,
          meta: { cwd },
          agentOptions: getAgentOptions(),
        }),
      ),
    resume: async (id) =>
      registerAgent(await ctx.agents.resume({ resumeSessionId: id, agentOptions: getAgentOptions() })),
    /** Sends a message, waits for the turn to end, and returns the elapsed milliseconds. */
    async send(id, content, source) {
      const agent = agents.get(id)
      const startTime = performance.now()
      agent.followup(createUserMessage(content, source))
      // Since dsh 0.2, every subagent runs in the background, and its result starts another turn.
      const isBusy = async () => (await ctx.get('subagents')?.waitForTreeWork?.(agent)) || agent.status !== 'idle'
      do await agent.whenIdle()
      while (await isBusy())
      const elapsedMs = performance.now() - startTime
      await ctx.sessions.flush(agent.session)
      return elapsedMs
    },
    /** Stores copies of the log of session `id`, each backdated by `days` and with the `replace` pair applied. */
    async storeCopies(id, copies) {
      const { session } = agents.get(id)
      const store = ctx.get('sessionPersistence')
      for (const { days, replace, origin } of copies) {
        const meta = { ...session.header, id: `session-${randomUUID()}`, ...(origin && { origin }) }
        const copiedEvents = JSON.parse(JSON.stringify(getEvents(session)).replaceAll(...replace))
        const events = copiedEvents.map((event) => ({ ...event, time: event.time - days * 86_400_000 }))
        await using handle = await store.create(meta)
        await (handle ? handle.append(events) : store.append(meta.id, events))
      }
    },
    /** Reads every stored log through dsh's persistence service. */
    async readAll() {
      const store = ctx.get('sessionPersistence')
      for (const { id, header } of await store.list()) {
        await using handle = await store.open?.(header.id, 'read')
        await (handle ? handle.read() : store.inspect(id))
      }
    },
    steer: (id, text) => agents.get(id).steer(createUserMessage(text)),
    inject: (id, text) => agents.get(id).inject(createUserMessage(text, { kind: 'test-driver' })),
    command: async (id, line) =>
      (await ctx.get('commands').execute(agents.get(id), line, [], new AbortController().signal))?.result,
    /** Resolves later approval requests with `outcome`, and returns the reasons of the requests so far. */
    approve(outcome) {
      approvalOutcome = outcome
      return approvalReasons
    },
    /** dsh 0.4 forks a stored session without loading it, and records the parent only of a side conversation. */
    async fork(id, isSideConversation = false) {
      if (ctx.agents.createFromData) {
        using source = await ctx.get('sessionQuery').observeSession(id)
        const meta = isSideConversation ? { parentSession: id, origin: 'side' } : {}
        const data = await source.data.fork(`session-${randomUUID()}`, { at: source.cursor, meta })
        return registerAgent(await ctx.agents.createFromData(data, { agentOptions: getAgentOptions() }))
      }
      const { session } = agents.get(id)
      const meta = { cwd: session.header.cwd, parentSession: id, seedLength: session.events.length }
      return registerAgent(
        await ctx.agents.create({
          sessionId: `session-${randomUUID()}`,
          seed: session.events,
          meta,
          agentOptions: getAgentOptions(),
        }),
      )
    },
    /** Appends `count` messages to the history of session `id`, with one model call. */
    async fill(id, count) {
      const removeListener = ctx.on('agent/pre-step', async (_, next) => ({
        ...(await next()),
        messages: Array.from({ length: count }, () => createUserMessage('x')),
      }))
      await handlers.send(id, 'x')
      removeListener()
    },
    /**
     * Registers the question provider, and queues `newAnswers`. Each card consumes one: a label, `{ custom }`, or
     * `null` to dismiss it. If the queue is empty, the card waits until it is withdrawn.
     */
    answerWith(...newAnswers) {
      answers.push(...newAnswers)
      questionProvider ??=
        ctx.get('userQuestions').registerProvider?.({ ask: answerUserQuestion }) ??
        ctx.on('user-questions/request', answerUserQuestion)
    },
    cards: () => cards,
    /** Calls a method of a dsh service for a dsh session, as the page does. */
    callService: (service, method, id, ...args) => ctx.get(service)[method](agents.get(id), ...args),
    provideService: (service) => void ctx.provide(service, {}),
    waitUntilIdle: (id) => agents.get(id).whenIdle(),
    cancel: (id) => agents.get(id).cancel({ kind: 'user' }),
    log: (id) => JSON.stringify(getEvents(agents.get(id).session)),
    failWrites(text) {
      ctx.get('fs').writeText = () => Promise.reject(new TypeError(text))
    },
    /** Simulates a concurrent write of `text` to `file`, just before the next write through dsh's file service. */
    raceNextWrite(file, text) {
      const fs = ctx.get('fs')
      const { writeText } = fs
      fs.writeText = function (...args) {
        fs.writeText = writeText
        writeFileSync(file, text)
        return writeText.apply(this, args)
      }
    },
    history: (id) =>
      agents
        .get(id)
        .session.deriveMessages()
        .filter(({ role }) => role !== 'system'),
    async setLoaded(isLoaded) {
      // dsh reapplies the patch files just after startup, which would revert an in-memory change.
      writeFileSync(`${process.env.DSH_HOME}/cordis.patch.yml`, JSON.stringify([{ id: 'steno', disabled: !isLoaded }]))
      const entry = [...ctx.get('loader').entries()].find(({ options }) => options.id === 'steno')
      await entry.update({ disabled: !isLoaded })
      await ctx.get('loader').await()
    },
    /** Moves every session to `directory`. If it is undefined, each lookup by Steno throws. */
    moveSessions(directory) {
      const getDirectory = () => {
        if (!directory) throw new Error('the directory service is down')
        return directory
      }
      const service = ctx.get('workingDirectory')
      if (!service) return void ctx.provide('workingDirectory', { get: getDirectory })
      const originalGet = service.get
      service.get = function (session) {
        // dsh itself must still find the directory.
        return new Error().stack.includes('dsh-steno') ? getDirectory() : originalGet.call(this, session)
      }
    },
  }

  async function handleRequest({ id, name: handlerName, args }) {
    try {
      process.send({ id, value: await handlers[handlerName](...args) })
    } catch (error) {
      process.send({ id, error: String(error.stack ?? error) })
    }
  }
  process.on('disconnect', () => process.exit(1))
  process.on('message', (request) => void handleRequest(request))
  void ctx
    .get('loader')
    .await()
    .then(() => process.send({ id: 0 }))
}
