import type { Flaw } from '../vocabulary.ts'
import { CLEAR_RISE } from './clustering/rise-scale.ts'
import { unfitReason, type RecordShape } from './features/settings.ts'
import type { ModelSensor } from './model-card.ts'
import { isStopped, quietSensors, type Vibration } from './running.ts'

export interface RecordSummary extends RecordShape {
  sensor: string
  rms: number
  flaw: Flaw | null
}

export interface Screened<Record> {
  stopped: boolean
  /** For each of the model's sensors: its record, where that can be used. */
  records: (Record | null)[]
  /** Which sensors were left out, and why. */
  notes: string[]
  /** A sensor that is left out for clipping, but is loud enough to prove that all is not normal. */
  overloaded: string | null
}

const FLAW_WORDS = { flat: 'flat', clipped: 'clipped', settling: 'still settling' }

/** Decides which of a measurement's records a model may see. */
export function screen<Record extends RecordSummary>(
  model: { sensors: ModelSensor[]; running: Vibration },
  measurement: { rpm: number | null; waveforms: Record[] },
): Screened<Record> {
  const given = model.sensors.map(({ name }) =>
    measurement.waveforms.find(({ sensor }) => sensor === name),
  )
  // Every vibration sensor tells of a stop, whether or not the model listens to it.
  const live = measurement.waveforms.filter(
    ({ sensor, flaw }) => flaw !== 'flat' && Object.hasOwn(model.running.rms, sensor),
  )
  const now = {
    rpm: measurement.rpm,
    rms: Object.fromEntries(live.map(({ sensor, rms }) => [sensor, rms])),
  }
  if (isStopped(now, model.running)) {
    return {
      stopped: true,
      records: given.map(() => null),
      notes: ['The machine was stopped.'],
      overloaded: null,
    }
  }

  const quiet = quietSensors(now, model.running)
  const notes: string[] = []
  const records = given.map((record, at) => {
    const { name, settings } = model.sensors[at]
    let reason: string | null
    if (!record) reason = 'missing'
    else if (record.flaw) reason = FLAW_WORDS[record.flaw]
    else if (quiet.includes(name)) reason = 'quiet while the others are live: check the sensor'
    else reason = unfitReason(record, settings)
    if (reason) notes.push(`Left out "${name}", which is ${reason}.`)
    return reason ? null : record!
  })
  const overloaded = live.find(
    ({ sensor, flaw, rms }) => flaw === 'clipped' && rms > CLEAR_RISE * model.running.rms[sensor],
  )
  return { stopped: false, records, notes, overloaded: overloaded?.sensor ?? null }
}
