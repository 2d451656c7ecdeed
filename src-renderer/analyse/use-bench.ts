import { computed, inject, provide, reactive, ref, shallowRef, watch, type InjectionKey } from 'vue'
import { spectrumFor, type Finding, type SpectrumSettings } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import type { Span } from '../charts/scale.ts'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'
import type { Title } from './types.ts'
import { useChoices } from './use-choices.ts'

/** The record under study, which every part of the Analyse view shares. */
function createBench(asset: () => Asset) {
  const [choices, plant, notices] = [useChoices(), usePlant(), useNotices()]
  const assetId = asset().id
  choices.places[assetId] ??= { number: null, sensor: '' }
  const place = choices.places[assetId]
  // A band suits one machine's resonances and sample rate, and seldom another's.
  choices.settings.bandHz = null

  const browsing = useLatest(() => ({ assetId, number: place.number }), api.analysis.browse, asset)
  const measurement = useLatest(
    () => browsing.answer && { measurementId: browsing.answer.chosen.id },
    api.analysis.records,
    asset,
  )
  const record = computed(() => {
    const records = measurement.answer?.records ?? []
    return records.find(({ sensor }) => sensor === place.sensor) ?? records.at(0)
  })
  /** Null where there are no samples or lines to show. */
  const source = computed(() =>
    record.value?.kept
      ? { measurementId: measurement.answer!.measurementId, sensor: record.value.sensor }
      : null,
  )

  const hasSamples = computed(() => record.value?.holds === 'waveform' && record.value.kept)

  const part = ref(0)
  const waveform = useLatest(
    () => hasSamples.value && { ...source.value!, display: choices.display, part: part.value },
    api.measurements.plot,
  )
  const diagnosis = useLatest(
    () => record.value && { measurementId: measurement.answer!.measurementId },
    api.diagnosis.measurement,
    () => JSON.stringify([measurement.answer, asset().hasLabels]),
  )

  /** The finding whose evidence is marked. */
  const marked = shallowRef<{ sensor: string; finding: Finding } | null>(null)
  watch([() => diagnosis.answer, () => source.value?.measurementId], () => (marked.value = null))

  function showEvidence(sensor: string, finding: Finding) {
    const { quantity, bandHz, maxHz } = spectrumFor(finding.evidence)
    place.sensor = sensor
    marked.value = { sensor, finding }
    choices.pane = bandHz ? 'envelope' : 'spectrum'
    if (bandHz) [choices.settings.bandHz, choices.envelopeMaxHz] = [bandHz, maxHz]
    else [choices.display.quantity, choices.settings.maxHz] = [quantity, maxHz]
  }

  function settingsFor(kind: 'spectrum' | 'envelope'): SpectrumSettings {
    // A level in decibels is of the RMS value.
    const scaling = choices.decibels ? 'rms' : choices.settings.scaling
    if (kind === 'spectrum') return { ...choices.settings, scaling, bandHz: null }
    const bandHz = choices.settings.bandHz ?? usualBand(record.value!.rateHz)
    return { ...choices.settings, scaling, bandHz, maxHz: choices.envelopeMaxHz }
  }

  async function setSpeed(rpm: number | null) {
    const { measurementId } = measurement.answer!
    await notices.attempt(() => api.machine.setSpeed({ measurementId, rpm }))
    await Promise.all([measurement.ask(), plant.reassess(assetId)])
  }

  return reactive({
    assetId,
    place,
    browsing,
    measurement,
    record,
    source,
    hasSamples,
    part,
    waveform,
    diagnosis,
    marked,
    showEvidence,
    settingsFor,
    setSpeed,
    /** What a spectrum is drawn over: the baseline, or a measurement that was held. */
    overlay: ref<'baseline' | Title | null>(null),
  })
}

/** Above the shaft's and gears' strong lines, where impacts make a housing ring. */
const usualBand = (rateHz: number): Span => [
  Math.min(2000, Math.round(rateHz / 6)),
  Math.min(10_000, Math.round(0.45 * rateHz)),
]

const KEY: InjectionKey<ReturnType<typeof createBench>> = Symbol('bench')

export function provideBench(asset: () => Asset) {
  const bench = createBench(asset)
  provide(KEY, bench)
  return bench
}

export const useBench = () => inject(KEY)!
