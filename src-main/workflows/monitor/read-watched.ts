import { statSync } from 'node:fs'
import { readLog, type Log } from '../../formats/log/read-log.ts'
import { openSource } from '../../formats/open-source.ts'
import type { LogRow } from '../../acquisition/source.ts'
import { UserError } from '../../user-error.ts'
import type { Capture, Reading } from '../../vocabulary.ts'
import { isFor } from '../../formats/records.ts'
import { planMeasurements, type Planned, type Sources } from '../import/plan.ts'
import { captureReader } from '../import/read-planned.ts'

/** Reads a file of a watched folder as an import does. A log gives the rows that are the asset's. */
export async function readWatched(
  path: string,
  reading: Reading,
  asset: string,
  onBadRow: (error: UserError, writtenAt: number) => void = () => {},
): Promise<Capture | LogRow[]> {
  const sources = { paths: [path], reading }
  const { planned, skipped } = await planMeasurements({ ...sources, asset })
  if (planned.length === 0) throw new UserError(skipped[0].reason, 'Nothing need be done.')
  if (planned.length > 1) return readRecords(planned, sources, asset)
  const opened = await openSource(path, reading)
  if (!('log' in opened)) return withTimeOfDay(await captureReader(sources)(planned[0]), path)
  const { logs, badRows } = readLog(opened.log, path, reading)
  if (badRows.length > 0) onBadRow(badRows.at(-1)!.error, Math.round(statSync(path).mtimeMs))
  const own = logs.filter((log) => isFor(asset, log))
  if (own.length > 0) return own.flatMap(rowsOf)
  throw new UserError(`None of its rows is for "${asset}".`, 'Check its column of assets.')
}

/** A collector's export grows as a log does, a record at a time. */
async function readRecords(planned: Planned[], sources: Sources, asset: string) {
  const readCapture = captureReader(sources)
  const rows: LogRow[] = []
  for (const record of planned.filter(([row]) => isFor(asset, row))) {
    const capture = await readCapture(record)
    const series =
      capture.time === null ? record[0].file : `${record[0].sensor} ${unitsOf(capture)}`
    rows.push({ time: capture.time ?? 0, series, capture: () => capture })
  }
  if (rows.length > 0) return rows
  throw new UserError(`None of its records is for "${asset}".`, 'Import it in the Inbox.')
}

/** A point's waveform and its spectrum may share a time. */
const unitsOf = ({ waveforms, spectra = [] }: Capture) =>
  JSON.stringify([waveforms, spectra].map((readings) => readings.map(({ unit }) => unit)))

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
