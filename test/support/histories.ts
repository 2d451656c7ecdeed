import { ensureAsset, updateAsset } from '../../src-main/history/assets.ts'
import { storeMeasurement } from '../../src-main/history/store-measurement.ts'
import { openWorkspace } from '../../src-main/history/workspace.ts'
import { moments } from '../../src-main/signal/moments.ts'
import { createRandom } from '../../src-main/signal/random.ts'
import { resample } from '../../src-main/signal/resample.ts'

export const START = Date.UTC(2026, 0, 5)

const MADE_AT_HZ = 12_000

/** `length` samples at 12 kHz of noise and any tone, scaled to `rms`, as recorded at `rateHz`. */
export function signal(random, rms, { length = 512, rateHz = 12_000, toneHz = 0 } = {}) {
  const phase = 7 * random.uniform()
  const raw = Float32Array.from(
    { length },
    (_, at) =>
      random.normal() + (toneHz && 3 * Math.sin(phase + (2 * Math.PI * toneHz * at) / MADE_AT_HZ)),
  )
  const found = moments(raw)
  const scaled = raw.map((value) => ((value - found.mean) * rms) / found.rms)
  return resample(scaled, MADE_AT_HZ, rateHz)
}

/** A measurement with a vibration record in g for each entry of `rms`, which is by sensor. */
export function measurement(random, { rms, rateHz = 12_000, length, toneHz, unit = 'g', ...rest }) {
  const waveforms = Object.entries(rms).map(([sensor, value]) => ({
    ...{ sensor, kind: 'vibration', unit, rateHz },
    samples: signal(random, value, { length, rateHz, toneHz }),
  }))
  const unstated = { time: null, spaced: false, file: null, rpm: null, load: null, group: null }
  return { ...unstated, waveforms, frames: [], ...rest }
}

/** Stores one measurement for each of `specs`, 10 s apart, as a new asset. */
export function storeHistory(folder, specs, { name = 'machine', ...settings } = {}) {
  const workspace = openWorkspace(folder)
  const random = createRandom(1)
  const { id: assetId } = ensureAsset(workspace, name, false)
  updateAsset(workspace, assetId, settings)
  const ids = workspace.transaction(() =>
    specs.map((spec, at) => {
      const made = measurement(random, { time: START + at * 10_000, file: `${at + 1}`, ...spec })
      return storeMeasurement(workspace, assetId, made).id
    }),
  )
  workspace.close()
  return { assetId, ids }
}

/** `count` measurements whose two sensors read about `rms` and 0.8 of it. */
export function steady(count, rms, more = {}) {
  return Array.from({ length: count }, (_, at) => {
    const value = rms * (1 + 0.04 * Math.sin(at * 2.4))
    return { rms: { drive: value, fan: 0.8 * value }, ...more }
  })
}

/** A life with 60 normal measurements, then 20 at each level. */
export const fourStages = (more = {}) =>
  [steady(60, 0.5, more), steady(20, 1, more), steady(20, 1.8, more), steady(20, 4, more)].flat()
