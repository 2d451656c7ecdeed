import { checkKind, convertWaveform, indicatorOf } from '../../signal/convert.ts'
import { storedUnit, unitConverter, valueConverter } from '../../signal/convert.ts'
import { indicators } from '../../signal/indicators.ts'
import { UserError } from '../../user-error.ts'
import { OVERALL_UNITS, UNITS, type Waveform, type WaveformKind } from '../../vocabulary.ts'
import { ensureSensor, listSensors, type Sensor } from '../assets.ts'
import { toBlob } from '../blobs.ts'
import { digestOfBytes } from '../damage.ts'
import { hasSamples } from '../feature-cache.ts'
import { loadWaveform } from '../measurements.ts'
import { READING_TABLES, type ReadingTable } from '../readings.ts'
import { factOf, givenUnitOf, isSameValue } from '../store-values.ts'
import { rewriteWaveform } from '../store-waveform.ts'
import type { Workspace } from '../workspace.ts'
import { isReading, updateReading } from './stored-readings.ts'
import type { Correction, StoredReading } from './stored-readings.ts'

/** A correction with the sensor that its reading has, and the one that it is to have. */
type Move = Correction & { from: Sensor; to: Sensor }

/**
 * Gives readings another sensor, unit or rate, all at once, so that two sensors can change places.
 * Each `reading` is kept up to date. Gives the sensor that each sensor's readings went to.
 */
export function correctChannels(workspace: Workspace, assetId: number, corrections: Correction[]) {
  const moves = planMoves(workspace, assetId, corrections)
  // Each waits under the negative of its new sensor's id, until all have left their old places.
  workspace.sql('PRAGMA defer_foreign_keys = ON').run()
  for (const move of moves) {
    const { reading, to } = move
    if (!REWRITE[reading.table](workspace, move)) throw taken(move)
    reading.sensorId = -to.id
  }
  for (const to of new Set(moves.map((move) => move.to))) {
    workspace.sql('UPDATE sensors SET kind = @kind, unit = @unit WHERE id = @id').run(to)
    // A finding rests on the sensor's baseline waveform too.
    workspace
      .sql(
        `DELETE FROM waveform_findings WHERE waveform_id IN (
           SELECT id FROM waveforms JOIN waveform_samples ON waveform_id = id WHERE sensor_id = ?)`,
      )
      .run(to.id)
  }
  for (const move of moves) {
    const { reading, to } = move
    const isMoved = updateReading(workspace, reading, 'sensor_id = ?', to.id)
    if (!isMoved && !dropRepeatedValue(workspace, reading)) throw taken(move)
    Object.assign(reading, { sensorId: to.id, sensor: to.name })
  }
  return new Map(moves.map(({ from, to }) => [from, to]))
}

const taken = ({ reading, to }: Move) =>
  new UserError(
    `"${to.name}" would have two readings in the measurement from ${reading.file ?? new Date(reading.time!).toISOString()}, so they are not of one sensor.`,
    'Keep the two names apart, or undo the import that brought one of them twice.',
  )

function planMoves(workspace: Workspace, assetId: number, corrections: Correction[]): Move[] {
  const sensors = new Map(listSensors(workspace, assetId).map((one) => [one.id, one]))
  const leaving = Map.groupBy(corrections, ({ reading }) => `${reading.sensorId} ${reading.table}`)
  const keepsAny = ({ id }: Sensor, table: ReadingTable) =>
    workspace
      .sql<number>(
        `SELECT count(*) FROM ${table} JOIN measurements m ON m.id = measurement_id
         WHERE asset_id = ? AND sensor_id = ?`,
      )
      .pluck()
      .get(assetId, id)! > (leaving.get(`${id} ${table}`)?.length ?? 0)

  const targets = new Map<number, Sensor>()
  const byName = new Map<string, Sensor>()
  /** A sensor that keeps nothing which holds it to its kind or unit takes the new ones. */
  function targetOf({ reading, sensor: name = reading.sensor, unit }: Correction): Sensor {
    if (byName.has(name)) return byName.get(name)!
    const from = sensors.get(reading.sensorId)!
    const wanted = unit
      ? { kind: UNITS[unit].kind ?? from.kind, unit: storedUnit(unit) }
      : { kind: from.kind, unit: from.unit }
    const found = ensureSensor(workspace, assetId, { name, ...wanted })
    const kept = READING_TABLES.filter((table) => keepsAny(found, table))
    const isOpen = found.kind === 'vibration' && !kept.includes('waveforms')
    const isFree = kept.length === 0 || (isOpen && UNITS[wanted.unit].kind === 'vibration')
    if (!targets.has(found.id)) targets.set(found.id, isFree ? { ...found, ...wanted } : found)
    return byName.set(name, targets.get(found.id)!).get(name)!
  }
  // A sensor's unit is that of its waveforms.
  corrections.filter(({ reading }) => reading.table === 'waveforms').forEach(targetOf)
  return corrections.map((one) => ({
    ...one,
    from: sensors.get(one.reading.sensorId)!,
    to: targetOf(one),
  }))
}

/** As the reading would have been given, had it been stated rightly. */
const channelOf = ({ reading, from, to, unit = reading.unit }: Move) => ({
  sensor: to.name,
  kind: (UNITS[unit].kind ?? from.kind) as WaveformKind,
  unit,
})

/** Each is false where its reading's new place is taken. */
const REWRITE: Record<ReadingTable, (workspace: Workspace, move: Move) => boolean> = {
  waveforms(workspace, move) {
    const { reading, from, to, rateHz = reading.rateHz! } = move
    const channel = channelOf(move)
    checkKind(channel, to)
    if (rateHz !== reading.rateHz || channel.unit !== reading.unit || from.unit !== to.unit) {
      if (!hasSamples(workspace, reading.id!)) {
        throw new UserError(
          `Only the indicators of ${reading.file ?? `an old record of "${from.name}"`} were kept, so it cannot be worked out again.`,
          'Exclude that measurement in the Label view.',
        )
      }
      const stored = loadWaveform(workspace, reading.id!)
      if (channel.unit !== reading.unit) checkUnitIsKnown(workspace, reading, stored)
      const given =
        channel.unit === reading.unit
          ? stored
          : { ...convertWaveform(stored, { ...from, unit: reading.unit }), ...channel }
      const waveform = convertWaveform({ ...given, rateHz }, to)
      const values = indicators(waveform)
      rewriteWaveform(workspace, reading.id!, { waveform, values, givenUnit: channel.unit })
    }
    return updateReading(workspace, reading, 'sensor_id = ?', -to.id)
  },

  spectra(workspace, move) {
    const channel = channelOf(move)
    checkKind(channel, move.to)
    return updateReading(
      workspace,
      move.reading,
      'sensor_id = ?, unit = ?',
      -move.to.id,
      channel.unit,
    )
  },

  frames(workspace, { reading, to }) {
    if (to.kind !== 'thermal') {
      throw new UserError(`"${to.name}" is not a camera.`, 'Give the pictures another name.')
    }
    return updateReading(workspace, reading, 'sensor_id = ?', -to.id)
  },

  overall_values(workspace, move) {
    const { reading, from, to } = move
    if (reading.indicator === 'overRange')
      return updateReading(workspace, reading, 'sensor_id = ?', -to.id)
    const channel = { ...channelOf(move), isPeak: reading.indicator === 'impacts' }
    if (factOf(channel)) {
      throw new UserError(
        `A value in ${channel.unit} is a speed or a load, and no reading.`,
        'Undo the import, and import it again with that unit.',
      )
    }
    const toGiven = unitConverter(OVERALL_UNITS[reading.indicator!] ?? from.unit, reading.unit)!
    const value = valueConverter(channel, to)(toGiven(valueOf(workspace, reading)!.value))
    const indicator = indicatorOf(channel)
    const set = 'sensor_id = ?, indicator = ?, value = ?, given_unit = ?'
    const isMoved = updateReading(
      workspace,
      reading,
      set,
      -to.id,
      indicator,
      value,
      givenUnitOf(channel),
    )
    reading.indicator = indicator
    return isMoved
  },
}

/** Where no unit was kept, samples that no longer match their digest were converted from another. */
function checkUnitIsKnown(workspace: Workspace, reading: StoredReading, { samples }: Waveform) {
  const isUnkept = workspace
    .sql('SELECT 1 FROM waveforms WHERE id = ? AND given_unit IS NULL AND rms > 0')
    .get(reading.id)
  if (!isUnkept || digestOfBytes(toBlob(samples)).equals(reading.digest!)) return
  throw new UserError(
    `${reading.file} was converted to ${reading.unit} from a unit that is not recorded.`,
    'Undo its import, and import it again with the right unit.',
  )
}

const valueOf = (workspace: Workspace, reading: StoredReading) =>
  workspace
    .sql<{ value: number; time: number }>(
      `SELECT value, time FROM overall_values WHERE ${isReading('overall_values')}`,
    )
    .get(reading)

/** Logs that overlap may give one value under two names. */
function dropRepeatedValue(workspace: Workspace, reading: StoredReading): boolean {
  if (reading.table !== 'overall_values') return false
  const [own, held] = [reading.sensorId, -reading.sensorId].map((sensorId) =>
    valueOf(workspace, { ...reading, sensorId })!,
  )
  if (own.time !== held.time || !isSameValue(held.value, own.value)) return false
  workspace.sql(`DELETE FROM overall_values WHERE ${isReading('overall_values')}`).run(reading)
  return true
}
