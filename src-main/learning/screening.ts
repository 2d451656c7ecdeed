import type { Flaw, FrameFlaw } from '../vocabulary.ts'
import { CLEAR_RISE } from './clustering/rise-scale.ts'
import { unfitReason, type RecordShape } from './features/settings.ts'
import { isCamera, type Camera, type ModelSensor } from './model-card.ts'
import { isStopped, quietSensors, type Vibration } from './running.ts'

export interface RecordSummary extends RecordShape {
  sensor: string
  rms: number
  flaw: Flaw | null
}

export interface PictureSummary {
  sensor: string
  radiometric: boolean
  flaw: FrameFlaw | null
}

export interface Screened {
  stopped: boolean
  /** For each of the model's sensors: whether its record can be used. */
  usable: boolean[]
  /** Which sensors were left out, and why. */
  notes: string[]
  /** A sensor that is left out for clipping, but is loud enough to prove that all is not normal. */
  overloaded: string | null
}

const FLAW_WORDS = { flat: 'flat', clipped: 'clipped', settling: 'still settling' }
const FRAME_FLAW_WORDS = { flat: 'blank, as behind a lens cap', garbled: 'garbled' }

/** Decides which of a measurement's records a model may see. */
export function screen(
  model: { sensors: ModelSensor[]; running: Vibration },
  measurement: { rpm: number | null; waveforms: RecordSummary[]; frames: PictureSummary[] },
): Screened {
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
      usable: model.sensors.map(() => false),
      notes: ['The machine was stopped.'],
      overloaded: null,
    }
  }

  const quiet = quietSensors(now, model.running)
  const reasons = model.sensors.map((own) => {
    if (isCamera(own)) return unfitFrame(measurement.frames, own)
    const record = measurement.waveforms.find(({ sensor }) => sensor === own.name)
    if (!record) return 'missing'
    if (record.flaw) return FLAW_WORDS[record.flaw]
    if (quiet.includes(own.name)) return 'quiet while the others are live: check the sensor'
    return unfitReason(record, own.settings)
  })
  const notes = model.sensors.flatMap(({ name }, at) =>
    reasons[at] ? `Left out "${name}", which is ${reasons[at]}.` : [],
  )
  const usable = reasons.map((reason) => !reason)
  const overloaded = live.find(
    ({ sensor, flaw, rms }) => flaw === 'clipped' && rms > CLEAR_RISE * model.running.rms[sensor],
  )
  return { stopped: false, usable, notes, overloaded: overloaded?.sensor ?? null }
}

function unfitFrame(frames: PictureSummary[], { name, settings }: Camera): string | null {
  const frame = frames.find(({ sensor }) => sensor === name)
  if (!frame) return 'missing'
  if (frame.flaw) return FRAME_FLAW_WORDS[frame.flaw]
  if (frame.radiometric === settings.radiometric) return null
  return frame.radiometric
    ? 'a frame of temperatures, where the model learned from palette pictures'
    : 'a palette picture, where the model learned from temperatures'
}
