import { UserError } from '../../user-error.ts'
import type { Capture, MonitoringSetUp } from '../../vocabulary.ts'
import type { Cutter } from './cutter.ts'

/** A measurement that is later than this moves the schedule, rather than being caught up on. */
const LATE_MS = 1000

/** Beyond the record's own length. */
const PATIENCE_MS = 15_000

/** Decides when measurements are cut: at once for someone who asks, and otherwise when due. */
export function createSchedule(
  cutter: Cutter,
  { recordSeconds, intervalSeconds }: Pick<MonitoringSetUp, 'recordSeconds' | 'intervalSeconds'>,
) {
  const asked = new Set<{ from: number; resolve(capture: Capture): void }>()
  const stepMs = 1000 * Math.max(intervalSeconds, recordSeconds)
  let due = -Infinity

  return {
    /** By the sources' clock. */
    secondsToNext: () => Math.max(0, (due - cutter.now()) / 1000 + recordSeconds) || 0,
    restart: () => void (due = cutter.now()),

    /** The next scheduled measurement, once it is whole. */
    takeDue(): Capture | null {
      // The clock has been put back.
      if (due > cutter.now() + stepMs + LATE_MS) due = cutter.now()
      const capture = cutter.cut(due)
      if (!capture) return null
      // Back to back, the next begins with the very next sample, whatever the clocks say.
      const backToBack = intervalSeconds <= recordSeconds && capture.waveforms.length > 0
      const late = capture.time! - due > LATE_MS
      due = backToBack ? capture.time! : (late ? capture.time! : due) + stepMs
      return capture
    },

    /** A measurement that begins now. */
    ask(): Promise<Capture> {
      const { promise, resolve, reject } = Promise.withResolvers<Capture>()
      const request = { from: cutter.now(), resolve }
      const giveUp = () =>
        reject(new UserError('No signal arrived to capture.', 'Check the device and its cable.'))
      const timer = setTimeout(giveUp, 1000 * recordSeconds + PATIENCE_MS).unref()
      asked.add(request)
      return promise.finally(() => {
        clearTimeout(timer)
        asked.delete(request)
      })
    },

    /** Gives the first who asked their measurement, once it is whole. False: nobody is waiting. */
    answer(): boolean {
      const [request] = asked
      const capture = request && cutter.cut(request.from)
      if (capture && asked.delete(request)) request.resolve(capture)
      return request !== undefined
    },
  }
}
