import { checkKind } from '../signal/convert.ts'
import { UserError } from '../user-error.ts'
import type { Capture, Spectrum } from '../vocabulary.ts'
import { ensureSensor, type Sensor } from './assets.ts'
import { toBlob } from './blobs.ts'
import { digestOfBytes, isDeadSpectrum } from './damage.ts'
import { CORRECT_IT, type Facts } from './readings.ts'
import type { Workspace } from './workspace.ts'

export interface PreparedSpectrum {
  sensor: Sensor
  spectrum: Spectrum
  digest: Buffer
  /** A measurement of the asset that already holds the same lines. */
  twin: { id: number; time: number | null } | undefined
}

export function prepareSpectra(
  workspace: Workspace,
  assetId: number,
  { spectra = [], time, spaced, file }: Capture & { spaced: boolean; file: string | null },
): PreparedSpectrum[] {
  const seen = new Set<number>()
  return spectra.map((spectrum) => {
    const { sensor: name, kind, unit } = spectrum
    const sensor = ensureSensor(workspace, assetId, { name, kind, unit })
    checkKind(spectrum, sensor)
    if (seen.has(sensor.id)) {
      throw new UserError(
        `Two spectra of one measurement are both named "${name}".`,
        'Give each sensor its own name, or each file its own time.',
      )
    }
    seen.add(sensor.id)
    const digest = spectrumDigest(spectrum, { time, spaced, file })
    return { sensor, spectrum, digest, twin: findTwin(workspace, assetId, spectrum, digest) }
  })
}

export function spectrumDigest(
  { sensor, amplitudes }: Spectrum,
  { time, spaced, file }: { time: number | null; spaced: boolean; file: string | null },
) {
  // Every dead spectrum looks alike, so only its name and clock time tell it from another.
  const salt = isDeadSpectrum(amplitudes) ? `${sensor} ${file} ${spaced || time}` : ''
  return digestOfBytes(toBlob(amplitudes), salt)
}

function findTwin(workspace: Workspace, assetId: number, spectrum: Spectrum, digest: Buffer) {
  const twin = workspace
    .sql<{ id: number; time: number | null; unit: string; stepHz: number }>(
      `SELECT m.id, coalesce(r.time, m.time) AS time, unit, step_hz AS stepHz
       FROM spectra r INDEXED BY spectra_by_digest
       CROSS JOIN measurements m ON m.id = r.measurement_id
       WHERE digest = ? AND m.asset_id = ?`,
    )
    .get(digest, assetId)
  if (twin && (twin.unit !== spectrum.unit || Math.abs(twin.stepHz / spectrum.stepHz - 1) > 1e-3)) {
    throw new UserError(
      `This spectrum is already stored in ${twin.unit}, with lines ${twin.stepHz} Hz apart.`,
      CORRECT_IT,
    )
  }
  return twin
}

export function insertSpectrum(
  workspace: Workspace,
  measurementId: number,
  { sensor, spectrum, digest }: PreparedSpectrum,
  own: Facts,
): void {
  workspace
    .sql(
      `INSERT INTO spectra (measurement_id, sensor_id, digest, amplitudes, unit, first_hz, step_hz,
         noise_bandwidth, time, file, rpm, load, drive_hz)
       VALUES (?, ?, ?, ?, @unit, @firstHz, @stepHz, @noiseBandwidth,
         @time, @file, @rpm, @load, @driveHz)`,
    )
    .run(measurementId, sensor.id, digest, toBlob(spectrum.amplitudes), { ...spectrum, ...own })
}
