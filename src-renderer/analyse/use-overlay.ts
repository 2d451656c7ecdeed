import { computed, reactive } from 'vue'
import { figure, type SpectrumSettings } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import { whole } from '../wording.ts'
import { shortWhen } from './titles.ts'
import { useBench } from './use-bench.ts'
import { useChoices } from './use-choices.ts'

/** The spectrum to compare with, taken with the same settings, and the words that say what it is. */
export function useOverlay(settings: () => SpectrumSettings) {
  const [bench, choices] = [useBench(), useChoices()]
  const baseline = useLatest(
    () =>
      bench.overlay === 'baseline' &&
      bench.source && { assetId: bench.assetId, sensor: bench.source.sensor },
    api.analysis.baseline,
  )
  const title = computed(() => (bench.overlay === 'baseline' ? baseline.current : bench.overlay))
  const spectrum = useLatest(
    () =>
      title.value &&
      bench.source && {
        measurementId: title.value.id,
        sensor: bench.source.sensor,
        display: choices.display,
        settings: settings(),
      },
    api.analysis.spectrum,
  )

  const key = computed(() => {
    if (!bench.overlay || baseline.pending || spectrum.pending) return null
    if (baseline.failure) return `No overlay. ${baseline.failure.reason}`
    if (!title.value) return 'This sensor has no usable record for a baseline.'
    if (spectrum.failure) return `No overlay. ${spectrum.failure.reason}`
    const kind = baseline.answer?.knownGood ? 'Baseline' : 'Earliest record, not known to be good'
    const { number, rpm } = title.value
    const when = shortWhen(title.value, bench.browsing.answer!)
    const facts = [`no. ${whole(number)}`, when, rpm && `${figure(rpm, 4)} rpm`].filter(Boolean)
    return `${bench.overlay === 'baseline' ? kind : 'Held'}: ${facts.join(' · ')}`
  })
  return reactive({ key, spectrum: computed(() => spectrum.current) })
}
