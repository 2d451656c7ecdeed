import { onUserError } from '../user-error.ts'
import type { DateOrder } from '../vocabulary.ts'
import { describeRecords } from './collector/open-collector.ts'
import { isCollectorFile } from './collector/split-records.ts'
import { openFile } from './file.ts'
import { checkName } from './name.ts'
import { openNumbers } from './read-recording.ts'
import type { Origin } from './recording.ts'

/** What a file says of one of its records, before any sample is read. */
export interface RecordHeader extends Origin {
  /** From 1, in a route collector's export. Any other file is one record, without a number. */
  record?: number
  time: number | null
  rpm: number | null
}

/** A file, and what is stated of it from outside. */
interface Row {
  file: string
  path: string
  record?: number
  asset: string | null
  sensor: string | null
  time: number | null
  rpm: number | null
}

export async function readHeaders(path: string, dateOrder?: DateOrder): Promise<RecordHeader[]> {
  const records = collectorRecords(path, dateOrder)
  if (records) return records
  const opened = await openNumbers(path, dateOrder)
  if ('log' in opened) return [{ ...opened.log.origin, time: null, rpm: opened.log.rpm }]
  const { origin, time, rpm } = 'spectra' in opened ? opened.spectra : opened.recording
  return [{ ...origin, time, rpm }]
}

/** Null for any other file. */
function collectorRecords(path: string, dateOrder?: DateOrder): RecordHeader[] | null {
  if (!isCollectorFile(path)) return null
  const { count, describe } = describeRecords(openFile(path), dateOrder)
  return Array.from({ length: count }, (_, at) => {
    const { origin, time, rpm } = describe(at).facts
    return { ...origin, record: at + 1, time, rpm }
  })
}

export const recordName = (file: string, record: number, count: number) =>
  count > 1 ? `${file} (record ${record})` : file

/** Whether a record or a log's rows name this asset, or none. */
export const isFor = (asset: string, named: { asset: string | null }) =>
  (named.asset ?? asset).toLowerCase() === asset.toLowerCase()

const machineOf = ({ tag, equipment }: Origin) => (tag ?? equipment)?.toLowerCase()

/**
 * Gives each record of a collector's export a row of its own. `measurements` are lists of files that
 * were taken together. What is stated of a whole file holds unless its records differ in it.
 */
export function splitRecords<Own extends Row>(measurements: Own[][], asset?: string): Own[][] {
  const nameOf = machineNamer()

  function rowsOf(row: Own, records: RecordHeader[]): Own[] {
    const differ = (valueOf: (one: RecordHeader) => unknown) =>
      new Set(records.map(valueOf)).size > 1
    const [machines, points] = [differ(machineOf), differ(({ point }) => point)]
    const times = differ(({ time }) => time)
    return records.map((one) => ({
      ...row,
      file: recordName(row.file, one.record!, records.length),
      record: one.record,
      asset: machines || !(row.asset ?? asset) ? nameOf(one) : row.asset,
      sensor: (points ? null : row.sensor) ?? (one.point ? checkName(one.point, 'sensor') : null),
      time: times ? null : row.time,
      rpm: machines ? null : row.rpm,
    }))
  }

  // A file that cannot be split stays as it is, so that reading it says why.
  const split = (row: Own) =>
    onUserError(
      () => {
        const records = row.record === undefined ? collectorRecords(row.path) : null
        return records?.length ? rowsOf(row, records) : [row]
      },
      () => [row],
    )
  return measurements.flatMap((rows) => {
    const all = rows.map(split)
    const together = all.filter((own) => own.length === 1).flat()
    const apart = all.filter((own) => own.length > 1).flat()
    return [...(together.length > 0 ? [together] : []), ...apart.map((row) => [row])]
  })
}

/** A collector knows a machine by its ID. Its description may change, and may fit another too. */
function machineNamer() {
  const names = new Map<string, string>()
  const taken = new Set<string>()
  return (origin: Origin): string | null => {
    const [machine, described] = [machineOf(origin), origin.equipment ?? origin.tag]
    if (!machine || !described) return null
    if (!names.has(machine)) {
      const isTaken = taken.has(described.toLowerCase())
      names.set(machine, checkName(isTaken ? `${described} ${origin.tag}` : described, 'asset'))
      taken.add(described.toLowerCase())
    }
    return names.get(machine)!
  }
}
