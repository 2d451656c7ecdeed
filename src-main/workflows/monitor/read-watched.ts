import { statSync } from 'node:fs'
import { readLog, type Log } from '../../formats/log/read-log.ts'
import { openSource } from '../../formats/open-source.ts'
import type { LogRow } from '../../acquisition/source.ts'
import { UserError } from '../../user-error.ts'
import type { Capture, Reading } from '../../vocabulary.ts'
import { planMeasurements } from '../import/plan.ts'
import { captureReader } from '../import/read-planned.ts'

/** Reads a file of a watched folder as an import does. A log gives the rows that are the asset's. */
export async function readWatched(
  path: string,
  reading: Reading,
  asset: string,
): Promise<Capture | LogRow[]> {
  const sources = { paths: [path], reading }
  const { planned, skipped } = await planMeasurements(sources)
  if (planned.length === 0) throw new UserError(skipped[0].reason, 'Nothing need be done.')
  const opened = await openSource(path, reading)
  if (!('log' in opened)) return withTimeOfDay(await captureReader(sources)(planned[0]), path)
  const own = readLog(opened.log, path, reading).logs.filter(
    (log) => (log.asset ?? asset).toLowerCase() === asset.toLowerCase(),
  )
  if (own.length > 0) return own.flatMap(rowsOf)
  throw new UserError(`None of its rows is for "${asset}".`, 'Check its column of assets.')
}

function rowsOf({ times, rpm, driveHz, load, columns }: Log): LogRow[] {
  const series = columns.map(({ sensor }) => sensor).join()
  return Array.from(times, (time, row) => {
    const stated = (facts: Float64Array | null) =>
      facts && !Number.isNaN(facts[row]) ? facts[row] : null
    const capture = (): Capture => ({
      time,
      rpm: stated(rpm),
      driveHz: stated(driveHz),
      load: stated(load),
      waveforms: [],
      frames: [],
      values: columns
        .map(({ values, ...channel }) => ({ ...channel, value: values[row] }))
        .filter(({ value }) => !Number.isNaN(value)),
    })
    return { time, series, capture }
  })
}

/** A file that gives only its day, and was written on that day, was recorded when it was written. */
function withTimeOfDay(capture: Capture, path: string): Capture {
  const written = Math.round(statSync(path).mtimeMs)
  const isOnlyDay = capture.time === new Date(written).setHours(0, 0, 0, 0)
  return isOnlyDay ? { ...capture, time: written } : capture
}
