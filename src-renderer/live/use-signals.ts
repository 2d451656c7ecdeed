import { ref, shallowRef } from 'vue'
import type { Region, Thermogram } from '../../src-main/api/constants.ts'
import { unpackFloats } from '../api/base64.ts'
import { api } from '../api/client.ts'
import { unpackThermogram } from '../thermal/unpack.ts'
import type { Spectrum, Trace } from './types.ts'
import { usePolling } from './use-polling.ts'

/** As fast as the fastest camera. Between two answers the waveforms scroll by the clock. */
const SIGNALS_MS = 40
const METERS_MS = 200
const REGIONS_MS = 3000
const LEAST_SCORE = 0.5

/** What the sources are delivering now. `traces` are for canvases; `meters` change slowly enough to read. */
export function useSignals(assetId: number) {
  const traces = shallowRef<Trace[]>([])
  const meters = shallowRef<Trace[]>([])
  const spectrum = shallowRef<Spectrum | null>(null)
  const picture = shallowRef<Thermogram | null>(null)
  const regions = shallowRef<Region[]>([])
  const sensor = ref<string>()
  let frameTime: number | undefined
  let meteredAt = 0

  usePolling(SIGNALS_MS, async () => {
    const now = await api.monitoring.signals({ assetId, sensor: sensor.value, frameTime })
    traces.value = now?.traces.map((one) => ({ ...one, columns: unpackFloats(one.columns) })) ?? []
    const lines = now?.spectrum
    spectrum.value = lines ? { ...lines, amplitudes: unpackFloats(lines.amplitudes) } : null
    frameTime = now?.frame?.time
    if (!now?.frame) picture.value = null
    else if (now.frame.picture) picture.value = unpackThermogram(now.frame.picture)
    if (performance.now() - meteredAt < METERS_MS) return
    meters.value = traces.value
    meteredAt = performance.now()
  })

  usePolling(REGIONS_MS, async () => {
    const found = picture.value ? await api.monitoring.regions({ assetId }) : []
    regions.value = found.filter(({ score }) => score >= LEAST_SCORE)
  })

  return { traces, meters, spectrum, picture, regions, sensor }
}
