import type { Clock } from './clock.ts'
import { Outage, RETRYING, toOutage, untilAborted, type Driver, type Link } from './driver.ts'
import type { SourceEvent } from './source.ts'

const WATCH_MS = 1000
/** Between two looks at the clock, a busy laptop never takes this long, nor goes this far back. */
const SLEEP_MS = 10_000
const SET_BACK_MS = 2000
const POSTPONED_MS = 10_000

/** What outlasts a connection. */
export interface Session {
  clock: Clock
  signal: AbortSignal
  /** The last time at which the source is known to have worked. */
  coveredUntil: number
  /** The latest record that was offered. */
  offer: { id: number; answer(stored: boolean): void } | null
  emit(event: SourceEvent): Promise<void>
  openGap(outage: Outage): Promise<void>
  closeGap(time: number): Promise<void>
}

/** Runs a driver once, and ends its link on a stall, a jump of the clock, or lost samples. */
export async function connect(driver: Driver, session: Session, run: number): Promise<void> {
  const { clock } = session
  const ending = new AbortController()
  const { signal } = ending
  const stop = () => ending.abort()
  const streams = driver.quietSeconds !== undefined
  let lookedAt = clock.now()
  let heardAt = lookedAt
  let listening = false
  let delivering = 0
  let nextIndex: number | null = null

  /** Comes before each delivery too, so that nothing from after a sleep joins the run. */
  function checkClock() {
    const step = clock.now() - lookedAt
    lookedAt += step
    if (!driver.patient && (step > SLEEP_MS || step < -SET_BACK_MS)) ending.abort(clockJump(step))
    signal.throwIfAborted()
    if (listening) session.coveredUntil = lookedAt
  }

  async function watch() {
    for (;;) {
      await clock.wait(WATCH_MS, signal)
      checkClock()
      const limit = driver.quietSeconds ?? Infinity
      if (delivering === 0 && lookedAt - heardAt > 1000 * limit) ending.abort(stall(limit))
    }
  }

  async function deliver(event: SourceEvent, from: number, until: number) {
    checkClock()
    delivering++
    try {
      await session.closeGap(from)
      session.coveredUntil = until
      await session.emit(event)
    } finally {
      delivering--
      heardAt = clock.now()
    }
  }

  const link: Link = {
    signal,
    now: () => clock.now(),
    wait: (milliseconds) => clock.wait(milliseconds, signal),
    async connected(device) {
      checkClock()
      heardAt = lookedAt
      await session.emit({ type: 'connected', time: lookedAt, device })
      listening = !streams
      if (listening) await session.closeGap(lookedAt)
    },
    async samples(block) {
      const [{ samples, rateHz }] = block.waveforms
      checkClock()
      if (nextIndex !== null && block.firstIndex !== nextIndex) throw lostSamples()
      nextIndex = block.firstIndex + samples.length
      const until = block.time + (1000 * samples.length) / rateHz
      await deliver({ type: 'samples', run, ...block }, block.time, until)
    },
    frame: (frame, time = clock.now()) => deliver({ type: 'frame', time, frame }, time, time),
    async record(capture, file, writtenAt) {
      for (;;) {
        const id = (session.offer?.id ?? 0) + 1
        const answer = new Promise<boolean>((resolve) => (session.offer = { id, answer: resolve }))
        await deliver({ type: 'record', id, capture, file, writtenAt }, clock.now(), clock.now())
        if (await untilAborted(answer, signal)) return
        await link.wait(POSTPONED_MS)
      }
    },
    async skip(what, error, writtenAt) {
      checkClock()
      const { reason, remedy } = toOutage(error)
      await session.emit({ type: 'skipped', time: lookedAt, what, reason, remedy, writtenAt })
    },
    async pause(outage) {
      checkClock()
      await session.openGap(outage)
    },
  }

  session.signal.throwIfAborted()
  session.signal.addEventListener('abort', stop)
  // It ends only by the abort, whose reason is thrown below.
  watch().catch(() => {})
  try {
    await driver.run(link)
  } catch (error) {
    // A device that fails on waking has failed because of the sleep.
    listening = false
    checkClock()
    throw error
  } finally {
    session.signal.removeEventListener('abort', stop)
    stop()
  }
}

function clockJump(milliseconds: number): Outage {
  const seconds = Math.round(Math.abs(milliseconds) / 1000)
  return new Outage(
    'sleep',
    milliseconds > 0
      ? `The laptop slept or stood still, or its clock was put forward, for ${seconds} s.`
      : `The laptop’s clock was put back by ${seconds} s.`,
    'Keep the laptop on mains power, and set it not to sleep when its lid is closed.',
  )
}

const stall = (seconds: number) =>
  new Outage('stalled', `The device has sent nothing new for ${seconds} s.`, RETRYING)

export const lostSamples = () =>
  new Outage(
    'slow-reader',
    'Samples were lost, because the laptop did not collect them in time.',
    'Close other programs, or lower the sample rate.',
  )
