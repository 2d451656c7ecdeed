import { extname } from 'node:path'
import { endsWithLineBreak } from '../../formats/file.ts'
import { latestLengths } from '../../history/inbox.ts'
import { lastMeasurementId } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { createEndCheck, type OddFileCheck } from '../import/odd-files.ts'
import type { Planned, PlannedFile } from '../import/plan.ts'
import { readingOf } from '../import/read-planned.ts'

/** A length that someone may have set. A cut falls on one by chance, once in a hundred times. */
const isRound = (length: number, rateHz: number) =>
  length % 100 === 0 || length % 256 === 0 || length % rateHz === 0

const sensorOf = ({ sensor, renames }: PlannedFile) => sensor ?? renames?.[0]?.[1] ?? ''

/** A plant's records differ in length, so each is judged only against its own sensor's. */
export function createCutFileCheck(workspace: Workspace, planned: Planned[]): OddFileCheck {
  // A collector's records state their own lengths.
  const files = planned.flat().filter(({ record, logParts }) => record === undefined && !logParts)
  const byPath = new Map(files.map((row) => [row.path, row]))
  const lastId = lastMeasurementId(workspace)
  const checkEnd = createEndCheck(files, {
    peers: 'its sensor’s records',
    placeOf: (row) => `${row.asset}\n${sensorOf(row)}\n${extname(row.path)}`,
    readingOf: (row) => readingOf({}, row),
    storedOf: (row, { waveforms: [{ sensor }] }) => {
      const named = new Map(row.renames).get(sensor) ?? sensor
      return latestLengths(workspace, row.asset!, named, lastId)
    },
  })
  return async ({ path }, content) => {
    const row = byPath.get(path)
    if (!row || content.textHeader === null) return
    const [{ length, rateHz }] = content.waveforms
    if (!isRound(length, rateHz) || !endsWithLineBreak(path)) await checkEnd(row, content)
  }
}
