import { createHash } from 'node:crypto'
import { moments, type Moments } from '../signal/moments.ts'
import { UserError } from '../user-error.ts'
import type { Workspace } from './workspace.ts'

/** What tells a frame's pixels, or a spectrum's lines, from any others. */
export const digestOfBytes = (bytes: Uint8Array, salt = '') =>
  createHash('sha256').update(bytes).update(salt).digest().subarray(0, 16)

/** The rounding of a float32. */
const ROUNDING = 2 ** -23

/**
 * A waveform's digest is of its samples as they came, before any change of unit. Those that are
 * stored are therefore held to the mean and the RMS that were stored with them.
 */
export function areSamplesIntact(samples: Float32Array, stored: Pick<Moments, 'mean' | 'rms'>) {
  const { mean, rms } = moments(samples)
  const tolerance = ROUNDING * (Math.abs(stored.mean) + stored.rms)
  return Math.abs(mean - stored.mean) <= tolerance && Math.abs(rms - stored.rms) <= tolerance
}

/** The digest of a dead spectrum is salted. It is never graded as a machine's. */
export const isDeadSpectrum = (lines: Float32Array) => lines.every((line) => line === lines[0])

export const areLinesIntact = (lines: Float32Array, digest: Buffer) =>
  isDeadSpectrum(lines) || digest.equals(digestOfBytes(new Uint8Array(lines.buffer)))

const NOUNS = { waveforms: 'waveform', spectra: 'spectrum', frames: 'picture' }

export function damagedReading(workspace: Workspace, table: keyof typeof NOUNS, id: number) {
  const { asset, sensor, time, file } = workspace
    .sql<{ asset: string; sensor: string; time: number | null; file: string | null }>(
      `SELECT coalesce(deleted_name, a.name) AS asset, s.name AS sensor,
         coalesce(r.time, m.time) AS time, coalesce(r.file, m.file) AS file
       FROM ${table} r JOIN measurements m ON m.id = r.measurement_id
       JOIN sensors s ON s.id = r.sensor_id JOIN assets a ON a.id = m.asset_id WHERE r.id = ?`,
    )
    .get(id)!
  const origin = [file, time && new Date(time).toLocaleString('sv')].filter(Boolean).join(', ')
  return new UserError(
    `A stored ${NOUNS[table]} of "${sensor}" on "${asset}"${origin && ` (${origin})`} is damaged.`,
    'Check the disk. Then restore a backup, or undo the import and import the file again.',
  )
}
