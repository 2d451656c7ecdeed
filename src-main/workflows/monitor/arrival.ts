import { latestTime } from '../../history/measurements.ts'
import { storeMeasurement, type Stored } from '../../history/store-measurement.ts'
import type { Workspace } from '../../history/workspace.ts'
import { CLOCK_AHEAD_MS, DAY_MS, isUnsetClock, type Capture, type Gap } from '../../vocabulary.ts'
import { createDutyLog } from './duty.ts'

/** A measurement on its way to the disk. */
export interface Arrival {
  capture: Capture
  file: string | null
  /** `record`: a source brought it whole. */
  origin: 'stream' | 'record'
  /** When its file last changed, which dates one that states no time. */
  writtenAt?: number
}

export type Trouble = Pick<Gap, 'cause' | 'reason' | 'remedy'>

/** Why the time of a file or message was not its own. */
export const CLOCK_FAULTS = {
  missing: 'states no time',
  ahead: 'is dated in the future',
  behind: 'is dated years too early, as by a clock that was reset',
}
export type ClockFault = keyof typeof CLOCK_FAULTS

/** No reading arrives this long after later ones. */
const LATEST_MS = 5 * 365.25 * DAY_MS

export const bytesOf = ({ waveforms, frames, spectra = [] }: Capture) =>
  [
    ...waveforms.map(({ samples }) => samples),
    ...spectra.map(({ amplitudes }) => amplitudes),
    ...frames.map((frame) => ('counts' in frame ? frame.counts : frame.rgb)),
  ].reduce((sum, { byteLength }) => sum + byteLength, 0)

/** Stores an asset's arrivals, each at a time that can be believed. */
export function createArrivalStore(workspace: Workspace, assetId: number) {
  const duties = createDutyLog(workspace, assetId)
  return (arrival: Arrival): Stored & { doubt: ClockFault | null } =>
    workspace.transaction(() => {
      const { time, doubt } = timeOf(arrival, Date.now(), latestTime(workspace, assetId))
      const capture = { ...arrival.capture, time }
      // A speed or a load alone makes no measurement, so there is nothing new to examine.
      if (duties.take(capture)) {
        return { id: 0, time, duplicate: true, paired: false, joined: false, doubt }
      }
      const stored = storeMeasurement(workspace, assetId, {
        ...capture,
        file: arrival.file,
        spaced: false,
        group: null,
        complete: arrival.origin !== 'record',
        isTimeChecked: true,
      })
      if (!stored.duplicate) duties.lend(stored.id, time)
      return { ...stored, doubt }
    })
}

/**
 * A late reading keeps its own time. One from the laptop's clock is never before `latest`, the
 * asset's latest believable time, so that a clock that is set back cannot bury it in the past.
 */
export function timeOf(
  { capture, origin, writtenAt }: Arrival,
  now: number,
  latest: number | null,
): { time: number; doubt: ClockFault | null } {
  const last = latest ?? -Infinity
  const afterLast = (time: number) => Math.max(time, last + 1)
  const isSetBack = now < last
  if (origin === 'stream') return { time: afterLast(capture.time!), doubt: null }

  function doubtAbout(time: number) {
    if (time > Math.max(now, last) + CLOCK_AHEAD_MS) return 'ahead'
    return time < last - LATEST_MS || isUnsetClock(time) ? 'behind' : null
  }
  if (capture.time !== null) {
    const doubt = doubtAbout(capture.time)
    return { time: doubt ? afterLast(now) : capture.time, doubt }
  }
  if (writtenAt === undefined || doubtAbout(writtenAt)) {
    return { time: afterLast(now), doubt: 'missing' }
  }
  const isOld = !isSetBack && writtenAt < now - CLOCK_AHEAD_MS
  return { time: isOld ? writtenAt : afterLast(writtenAt), doubt: 'missing' }
}
