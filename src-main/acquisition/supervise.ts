import type { Clock } from './clock.ts'
import { connect, type Session } from './connection.ts'
import { toOutage, untilAborted, type Driver, type Outage } from './driver.ts'
import type { Listener, Source, SourceEvent } from './source.ts'

const FIRST_RETRY_MS = 250
const LONGEST_RETRY_MS = 15_000
/** A connection that lasted this long was sound, and the back-off starts afresh. */
const STEADY_MS = 30_000

/** Keeps a driver connected: whatever ends a connection opens a gap, and it is tried again. */
export function supervise(
  loadDriver: () => Promise<Driver>,
  listener: Listener,
  clock: Clock,
): Source {
  const stopping = new AbortController()
  const { signal } = stopping
  const session = createSession(listener, clock, signal)
  const loading = loadDriver()

  async function keepConnected() {
    let retryMs = FIRST_RETRY_MS
    for (let run = 1; ; run++) {
      const began = clock.now()
      try {
        await connect(await loading, session, run)
        return await session.emit({ type: 'ended' })
      } catch (error) {
        await session.openGap(toOutage(error))
      }
      if (clock.now() - began > STEADY_MS) retryMs = FIRST_RETRY_MS
      await clock.wait(retryMs, signal)
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS)
    }
  }

  const finished = keepConnected().catch((error) => {
    if (!signal.aborted) throw error
  })

  return {
    send(command) {
      if (command.type === 'acknowledge' || command.type === 'postpone') {
        if (command.id === session.offer?.id) session.offer.answer(command.type === 'acknowledge')
        return
      }
      // A driver that failed to load has been reported as a gap.
      loading.then(
        (driver) => driver.receive?.(command),
        () => {},
      )
    },
    stop() {
      stopping.abort()
      return finished
    },
  }
}

function createSession(listener: Listener, clock: Clock, signal: AbortSignal): Session {
  let gap: { since: number; reason: string } | null = null

  async function emit(event: SourceEvent) {
    signal.throwIfAborted()
    const taken = listener(event)
    if (taken) await untilAborted(taken, signal)
  }

  const session: Session = {
    clock,
    signal,
    emit,
    coveredUntil: clock.now(),
    offer: null,
    async openGap({ cause, reason, remedy, since }: Outage) {
      if (gap?.reason === reason) return
      gap = { since: gap?.since ?? since ?? session.coveredUntil, reason }
      await emit({ type: 'gap', since: gap.since, cause, reason, remedy })
    },
    async closeGap(time) {
      if (!gap) return
      const { since } = gap
      gap = null
      await emit({ type: 'resumed', time: Math.max(since, time) })
    },
  }
  return session
}
