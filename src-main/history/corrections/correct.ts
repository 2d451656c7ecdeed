import { forgetAssessments } from '../readings.ts'
import { forgetTachometer, readTachometer, restateSpeed } from '../speeds.ts'
import { hasOwnLabel, markUnseen } from '../unseen-readings.ts'
import type { Workspace } from '../workspace.ts'
import { correctChannels } from './channels.ts'
import { retireSensor } from './sensors.ts'
import { selectReadings, updateReading, type Correction } from './stored-readings.ts'
import { correctTimes, rejoinVisits, setApart, type Redating } from './times.ts'

export const changesChannel = ({ sensor, unit, rateHz }: Correction) =>
  (sensor ?? unit ?? rateHz) !== undefined

/** Puts stored readings right where they lie, whole or not at all. Labels stay. */
export function correctReadings(workspace: Workspace, assetId: number, corrections: Correction[]) {
  workspace.transaction(() => {
    const ids = new Set(corrections.map(({ reading }) => reading.measurementId))
    for (const id of ids) forgetAssessments(workspace, id)
    const misread = corrections.filter(changesChannel)
    for (const { reading } of misread) {
      const { measurementId, sensorId } = reading
      if (hasOwnLabel(workspace, measurementId)) markUnseen(workspace, measurementId, sensorId)
    }
    correctSpeeds(
      workspace,
      corrections.filter(({ rpm, reading }) => rpm !== undefined && reading.table !== 'frames'),
    )
    // A reading that is to leave its measurement must not meet its new sensor's reading there.
    const redatings = corrections.filter((one): one is Redating => one.time !== undefined)
    const moved = setApart(workspace, assetId, redatings)
    const moves = correctChannels(workspace, assetId, misread)
    correctTimes(workspace, assetId, moved)
    rejoinVisits(
      workspace,
      assetId,
      corrections.filter(({ time, sensor }) => (time ?? sensor) !== undefined),
    )
    for (const [from, to] of moves) {
      if (from.id !== to.id) retireSensor(workspace, assetId, from, to)
    }
    if ([...moves].flat().some(({ kind }) => kind === 'speed')) forgetTachometer(workspace, assetId)
    readTachometer(workspace, assetId)
  })
}

function correctSpeeds(workspace: Workspace, corrections: Correction[]): void {
  for (const [id, own] of Map.groupBy(corrections, ({ reading }) => reading.measurementId)) {
    for (const { reading, rpm } of own) {
      updateReading(workspace, reading, 'rpm = iif(time IS NULL, NULL, ?)', rpm)
      reading.rpm = rpm!
    }
    restateSpeed(workspace, id, own.find(({ reading }) => !reading.isApart)?.rpm)
  }
}

/** The speeds that were typed at import as the asset's, which has been changed from `from`. */
export function followSetUpSpeed(
  workspace: Workspace,
  assetId: number,
  from: number,
  to: number | null,
): void {
  const typed = selectReadings(workspace, 'm.asset_id = @assetId AND typed_speed', { assetId }, [
    'waveforms',
    'spectra',
  ])
  correctSpeeds(
    workspace,
    typed.filter(({ rpm }) => rpm === from).map((reading) => ({ reading, rpm: to })),
  )
}
