// The bridge: turns one client's calls into calls of DSH's services, and sends back the events of that client's
// sessions. It decides nothing. A plugin cannot import DSH's packages, so all of it goes through `ctx`.
import { randomUUID } from 'node:crypto'
import { realpath } from 'node:fs/promises'
import { addReportTool, limitTools, limitWrites } from './limits.mjs'
import { catalog } from './rpc.mjs'
import { prepareShells } from './shells.mjs'

export const SERVICES = [
  'agents', 'agentPresets', 'goals', 'permissionPresets', 'sandboxPolicy', 'sessionController', 'sessions',
  'sessionTitle', 'shell', 'subprocess',
]

export function requireOurs(sessionId) {
  if (!/^automation-[\w-]+$/.test(sessionId)) throw new Error('That is not the session of an automation')
}

export function openBridge(ctx, send, permissions) {
  const sessions = new Map()
  const commands = new Map()
  let environment = {}
  let isClosed = false
  const agentOf = sessionId => sessions.get(sessionId).handle.agent
  const message = ({ text, source }) => ({ id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source })

  function admit(sessionId, permission) {
    requireOurs(sessionId)
    if (!permissions.includes(permission)) throw new Error(`${permission} is not offered on this host`)
  }

  const methods = {
    catalog: () => catalog(ctx),

    describeEnvironment: () => ({ names: Object.keys(process.env), locale: process.env.LC_ALL }),

    setEnvironment({ variables }) {
      // DSH removes a variable that is undefined, which JSON cannot say.
      environment = Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, value ?? undefined]))
    },

    async shell({ sessionId, command, cwd, permission, timeoutMs }) {
      admit(sessionId, permission)
      const stopper = new AbortController()
      const spec = ctx.shell.resolve({
        command,
        workdir: cwd,
        signal: stopper.signal,
        dshEnv: { DSH_SESSION_ID: sessionId },
        sandboxPolicy: { mode: permission, workspaceRoot: cwd },
      })
      commands.set(sessionId, stopper)
      try {
        // `resolve` would cut the timeout to the host's own limit.
        return await (await ctx.shell.execute({ ...spec, timeoutMs })).result()
      } finally {
        commands.delete(sessionId)
      }
    },

    stopShell: ({ sessionId }) => commands.get(sessionId)?.abort(),

    async open({ sessionId, resume, cwd, preset, model, permission, title, limits, events }) {
      admit(sessionId, permission)
      const handle = await ctx.agents[resume ? 'resume' : 'create']({
        ...(resume ? { resumeSessionId: sessionId } : { sessionId, meta: { cwd, agentPreset: preset } }),
        agentOptions: model,
        async setup(agentCtx) {
          await ctx.agentPresets.mount(agentCtx, preset)
          addReportTool(agentCtx, limits.reportTool)
          limitTools(agentCtx, limits)
          if (limits.outsideRefusal) limitWrites(agentCtx, sessionId, await realpath(cwd), limits.outsideRefusal)
        },
      })
      const { session } = handle.agent
      try {
        ctx.permissionPresets.set(session, permission)
        // A profile can give the name another meaning.
        const { mode } = ctx.sandboxPolicy.resolve({ session })
        if (mode !== permission) throw new Error(`On this host, ${permission} means ${mode}`)
        session.append('approval/policy', { policy: 'never' })
        ctx.sessionTitle.rename(session, title)
        await ctx.sessions.flush(session) // The first is slow, and would otherwise hold up the first request.
        if (isClosed) throw new Error('The client has left')
      } catch (error) {
        // An agent that is kept would run with the host's default permission.
        await handle.dispose()
        throw error
      }
      sessions.set(sessionId, { handle, events })
    },

    prompt: ({ sessionId, ...content }) => agentOf(sessionId).followup(message(content)),

    inject: ({ sessionId, ...content }) => agentOf(sessionId).inject(message(content)),

    cancel: ({ sessionId }) => agentOf(sessionId).cancel({ kind: 'user' }),

    isIdle: ({ sessionId }) => agentOf(sessionId).status === 'idle',

    async goal({ sessionId }) {
      await agentOf(sessionId).whenIdle()
      return ctx.goals.get(agentOf(sessionId))
    },

    startRound({ sessionId, ...request }) {
      const agent = agentOf(sessionId)
      const goal = ctx.goals.disarm(agent)
      if (goal) ctx.goals.resume(agent, { id: goal.id, revision: goal.revision })
      else ctx.goals.create(agent, request)
    },

    async release({ sessionId }) {
      const { handle } = sessions.get(sessionId)
      try {
        await handle.agent.whenIdle()
        await ctx.sessions.flush(handle.agent.session)
      } finally {
        sessions.delete(sessionId)
        await handle.dispose()
      }
    },
  }

  const stopListening = ctx.on('session/event', (session, event) => {
    const ours = sessions.get(session.id)
    // Left armed, a goal would start its next round before the app has seen this one.
    if (ours && event.type === 'turn/end') ctx.goals.disarm(ours.handle.agent)
    if (ours?.events.includes(event.type)) send({ method: 'event', params: { sessionId: session.id, event } })
  })
  const restoreShells = prepareShells(ctx, sessionId => (sessions.has(sessionId) || commands.has(sessionId)) && environment)

  // Ends all that the client started, and leaves the host as it was.
  async function close() {
    isClosed = true
    commands.forEach(stopper => stopper.abort())
    await Promise.allSettled([...sessions.keys()].map(async sessionId => {
      methods.cancel({ sessionId })
      await methods.release({ sessionId })
    }))
    stopListening()
    restoreShells()
  }

  return { methods, close }
}
