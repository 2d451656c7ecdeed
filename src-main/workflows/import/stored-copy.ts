import {
  isChange,
  selectReadings,
  type Correction,
} from '../../history/corrections/stored-readings.ts'
import { digestOf } from '../../history/frames.ts'
import {
  storeMeasurement,
  type NewMeasurement,
  type Stored,
} from '../../history/store-measurement.ts'
import { spectrumDigest } from '../../history/store-spectrum.ts'
import { waveformDigest } from '../../history/store-waveform.ts'
import type { Workspace } from '../../history/workspace.ts'
import { onUserError } from '../../user-error.ts'

interface Comparing {
  /** In place of the measurement's own, for the comparison. */
  stated: Pick<NewMeasurement, 'time' | 'repeats'>
  corrects?: boolean
  onCopy(copy: StoredCopy): void
}

/** What contradicts its stored copy is refused or passed over, unless it is to correct that later. */
export function storeOrCompare(
  workspace: Workspace,
  assetId: number,
  given: NewMeasurement,
  { stated, corrects, onCopy }: Comparing,
): Stored {
  const store = () => storeMeasurement(workspace, assetId, given)
  function compare() {
    const copy = findStoredCopy(workspace, assetId, { ...given, ...stated })
    if (copy) onCopy(copy)
    return copy
  }
  if (corrects) {
    const copy = compare()
    if (!copy?.isWhole || copy.corrections.length === 0) return store()
    const [{ reading, time = reading.time }] = copy.corrections
    return { id: copy.id, time, duplicate: true, paired: false, joined: false }
  }
  // Comparing hashes the samples again, which new files are spared.
  const stored = onUserError(store, (error) => {
    compare()
    throw error
  })
  if (stored.repeats) compare()
  return stored
}

/** Rates and speeds that were worked out from a file differ by less. */
const differs = (given: number, stored: number | null) =>
  stored === null || Math.abs(given - stored) > 1e-3 * stored

const isFlat = (samples: Float32Array) => samples.every((sample) => sample === samples[0])

/**
 * The stored readings with the same numbers as these, if there are any, each with whatever is now
 * stated otherwise. A time that is made up says nothing against a clock's.
 */
function findStoredCopy(workspace: Workspace, assetId: number, given: NewMeasurement) {
  const { waveforms, spectra = [], frames } = given
  const records = [
    ...waveforms.map((waveform) => {
      const isDead = isFlat(waveform.samples)
      // A temperature or a speed can read the same twice by chance.
      const tells = !isDead && ['vibration', 'sound'].includes(waveform.kind)
      const digest = waveformDigest(waveform, isDead, given)
      return { table: 'waveforms' as const, stated: waveform, digest, tells }
    }),
    ...spectra.map((spectrum) => {
      const digest = spectrumDigest(spectrum, given)
      return { table: 'spectra' as const, stated: spectrum, digest, tells: true }
    }),
    ...frames.map((frame) => {
      const tells = waveforms.length === 0
      return { table: 'frames' as const, stated: frame, digest: digestOf(frame), tells }
    }),
  ]
  const isNamed = (name: string) => (one: { sensor: string }) =>
    one.sensor.toLowerCase() === name.toLowerCase()
  const telling = records.filter(({ tells }) => tells)
  const [witness] = (telling.length > 0 ? telling : records).flatMap(
    ({ table, digest, stated }) => {
      const found = selectReadings(
        workspace,
        'digest = @digest AND +m.asset_id = @assetId',
        { digest, assetId },
        [table],
      )
      return found.findLast(isNamed(stated.sensor)) ?? found.at(-1) ?? []
    },
  )
  if (!witness) return null

  const held = selectReadings(workspace, 'm.id = @measurementId', witness)
  const pairs = records.flatMap(({ table, digest, stated, tells }): Correction[] => {
    const alike = held.filter((one) => one.table === table)
    const same = alike.filter((one) => one.digest?.equals(digest))
    const reading =
      same.find(isNamed(stated.sensor)) ?? same[0] ?? (!tells && alike.find(isNamed(stated.sensor)))
    if (!reading) return []
    const { time, spaced, rpm } = given
    const isRedated =
      time !== null &&
      Math.round(time) !== reading.time &&
      (!spaced || reading.spaced || reading.time === null)
    return [
      {
        reading,
        ...(!isNamed(stated.sensor)(reading) && { sensor: stated.sensor }),
        ...('unit' in stated && stated.unit !== reading.unit && { unit: stated.unit }),
        ...('rateHz' in stated &&
          differs(stated.rateHz, reading.rateHz) && { rateHz: stated.rateHz }),
        ...(table !== 'frames' && rpm !== null && differs(rpm, reading.rpm) && { rpm }),
        ...(isRedated && { time: Math.round(time), spaced }),
      },
    ]
  })
  return {
    assetId,
    id: witness.measurementId,
    isWhole: pairs.length === records.length,
    digests: pairs.flatMap(({ reading }) => reading.digest ?? []),
    corrections: pairs.filter(isChange),
  }
}

export type StoredCopy = NonNullable<ReturnType<typeof findStoredCopy>>

export const correctionsOf = ({ copies = [] }: { copies?: StoredCopy[] }) =>
  copies.flatMap(({ corrections }) => corrections)
