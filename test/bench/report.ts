import { simulateLife } from '../../src-main/acquisition/gearbox/life.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { ensureSimulatedAsset } from '../../src-main/workflows/set-up/simulated-asset.ts'
import { steady, storeHistory } from '../support/histories.ts'
import { scratchFolder } from '../support/scratch.ts'
import { timeCommand } from './commands.ts'

const [WHOLE, SHORT_EACH, SHORT_SAMPLES] = [100, 99, 256]
const HOUR_MS = 3_600_000
const END = Date.UTC(2026, 5, 1)
const ASSETS = 200

/**
 * A simulated life of 10,000 measurements from six sensors, with a model. One in a hundred has
 * whole records and a frame, as have the last three; the others are short, to spare the disk.
 */
export function storeLongLife(folder) {
  const workspace = openWorkspace(folder)
  const { id } = ensureSimulatedAsset(workspace, 'gearbox')
  const life = [...simulateLife({ count: WHOLE, seed: 1, endTime: END, intervalSeconds: 3600 })]
  const store = (capture) =>
    storeMeasurement(workspace, id, { ...capture, spaced: false, file: null, group: null })
  workspace.transaction(() => life.forEach(store))
  timeCommand(folder, 'label --asset gearbox')
  timeCommand(folder, 'train --asset gearbox --target level --method spectral')
  const count = WHOLE * SHORT_EACH
  workspace.transaction(() => {
    for (let at = 0; at < count; at++) {
      const hours = ((at + 0.5) / count) * (WHOLE - 3)
      const capture = life[Math.floor(hours)]
      const start = 16 * (at % 128)
      const waveforms = capture.waveforms.map((waveform) => ({
        ...waveform,
        samples: waveform.samples.slice(start, start + SHORT_SAMPLES),
      }))
      store({ ...capture, waveforms, frames: [], time: life[0].time + hours * HOUR_MS })
    }
  })
  workspace.close()
}

export function storePlant(folder) {
  for (let at = 0; at < ASSETS; at++) {
    const life = [steady(27, 0.5), steady(3, [0.5, 0.5, 0.5, 0.5, 0.9, 0.9, 1.8, 4][at % 8])].flat()
    const daily = life.map((one, day) => ({ ...one, time: END + (day - 30) * 24 * HOUR_MS }))
    storeHistory(folder, daily, { name: `Pump ${at + 1}` })
  }
}

/** Whole commands, start-up included. A first run also does what later ones find stored. */
export async function benchReport() {
  const [long, plant] = [scratchFolder(), scratchFolder()]
  storeLongLife(long)
  storePlant(plant)
  const asset = 'report --asset gearbox --out report.pdf'
  const whole = 'report --plant --out report.pdf'
  return [
    ['10,000 measurements, assessing 9,900 of them first', long, asset],
    ['10,000 measurements', long, asset],
    ['10,000 measurements, with Chinese text', long, `${asset} --comments 轴承噪音很大`],
    ['10,000 measurements, as of an earlier day', long, `${asset} --to 2026-05-30`],
    [`${ASSETS} assets, judging each first`, plant, whole],
    [`${ASSETS} assets`, plant, whole],
    [`${ASSETS} assets, as of an earlier day`, plant, `${whole} --to 2026-05-30`],
  ].map(([job, folder, line]) => ({ job: `Report on ${job}`, ...timeCommand(folder, line) }))
}
