import { listMeasurements, listOtherReadings } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import { OVERALL_TITLES } from '../../vocabulary.ts'

type Cells = Record<string, unknown>

/**
 * A measurement's cells for overall values, spectra, the drive's frequency, and the times of
 * readings that were taken after it began. Every row has each column that any row needs.
 */
export function readingColumns(workspace: Workspace, assetId: number): (id: number) => Cells {
  const others = listOtherReadings(workspace, assetId)
  const blank: Cells = {}
  const rows = new Map<number, Cells>()
  for (const { id, time, driveHz, waveforms } of listMeasurements(workspace, assetId)) {
    const { values = [], spectra = [] } = others.get(id) ?? {}
    const cells: Cells = driveHz === null ? {} : { 'drive (Hz)': driveHz }
    for (const { sensor, indicator, unit, value } of values) {
      cells[`${sensor} overall ${OVERALL_TITLES[indicator]} (${unit})`] = value
    }
    for (const { sensor, unit, rms } of spectra) cells[`${sensor} spectrum RMS (${unit})`] = rms
    for (const reading of [...waveforms, ...values, ...spectra]) {
      if (reading.time !== time) cells[`${reading.sensor} time`] = new Date(reading.time!)
    }
    for (const heading in cells) blank[heading] = null
    rows.set(id, cells)
    others.delete(id)
  }
  return (id) => ({ ...blank, ...rows.get(id) })
}
