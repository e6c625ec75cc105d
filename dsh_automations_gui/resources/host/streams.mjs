// The built-in host's plugin: the bridge on the standard streams, which only the app can reach.
import { openBridge, SERVICES } from './bridge.mjs'
import { senderTo, serve } from './rpc.mjs'

export const inject = [...SERVICES, 'credentials']

const KEY = 'DEEPSEEK_API_KEY'
const PERMISSIONS = ['read-only', 'workspace-write', 'danger-full-access']

export function apply(ctx) {
  fetch('data:,') // Node loads its HTTP client on first use, which would be a run's first request.
  serve({
    ...openBridge(ctx, senderTo(process.stdout), PERMISSIONS).methods,
    describeKey: () => ctx.credentials.describe(KEY),
    storeKey: ({ key }) => (key ? ctx.credentials.set(KEY, key) : ctx.credentials.unset(KEY)),
  })
}
