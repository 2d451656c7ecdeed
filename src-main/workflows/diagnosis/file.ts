import { readWaveforms } from '../../formats/reading.ts'
import type { AssetSettings } from '../../history/assets.ts'
import { diagnose } from '../../health/diagnosis/diagnose.ts'
import { indicators, moments } from '../../signal/indicators.ts'
import { naming, UserError } from '../../user-error.ts'
import {
  PLAIN_MACHINE,
  zoneLimitsOf,
  type Mounting,
  type Reading,
  type Waveform,
} from '../../vocabulary.ts'
import { checkMachine } from '../set-up/machine-checks.ts'
import { analysedChannel } from './channel.ts'

export interface FileRequest {
  path: string
  reading: Reading
  settings: Partial<AssetSettings>
}

/** Levels and findings for each vibration and sound channel of a file. Nothing is stored. */
export async function analyseFile({ path, reading, settings }: FileRequest) {
  const { machineClass = null, faultOrders = null } = settings
  if (faultOrders) checkMachine({ ...PLAIN_MACHINE, bearing: { orders: faultOrders } })
  const content = await naming(path, () => readWaveforms(path, reading))
  const waveforms = content.waveforms.filter(({ kind }) => kind === 'vibration' || kind === 'sound')
  if (waveforms.length === 0) {
    throw new UserError(
      `${path}: The file has no vibration or sound channel.`,
      'Choose another file, or state which channel is which (--channel SOURCE=NAME:KIND:UNIT).',
    )
  }

  const rpm = settings.rpm ?? content.rpm ?? recordedRpm(content.waveforms)
  const zoneLimits = zoneLimitsOf({ machineClass })?.limits
  const mounting: Mounting = {
    direction: null,
    shaftRatio: 1,
    faultOrders,
    shaftRatios: [1],
    gearMeshes: [],
  }
  const channels = waveforms.map((waveform) =>
    analysedChannel(
      { ...waveform, ...indicators(waveform) },
      diagnose(waveform, { rpm, mounting, machineClass }),
      { rpm, shaftRatio: 1, zoneLimits },
    ),
  )
  return { file: path, simulated: false, channels }
}

/** A channel that reads zero may as well be a dead tachometer as a stopped machine. */
function recordedRpm(waveforms: Waveform[]): number | null {
  const speed = waveforms.find(({ unit }) => unit === 'rpm')
  return (speed && Math.abs(moments(speed.samples).mean)) || null
}
