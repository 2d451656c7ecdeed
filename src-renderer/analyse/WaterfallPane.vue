<script setup lang="ts">
import { computed, ref } from 'vue'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'
import ChoiceField from '../components/ChoiceField.vue'
import { whole } from '../wording.ts'
import SpectrumFields from './SpectrumFields.vue'
import type { SensorRecord } from './types.ts'
import { useBench } from './use-bench.ts'
import { useChoices } from './use-choices.ts'
import WaterfallPlot from './WaterfallPlot.vue'

const { record } = defineProps<{ record: SensorRecord }>()
const [bench, choices] = [useBench(), useChoices()]
const kind = ref<'spectrum' | 'envelope'>('spectrum')
const recent = ref(false)

const waterfall = useLatest(
  () => ({
    assetId: bench.assetId,
    sensor: record.sensor,
    until: recent.value ? bench.measurement.answer!.measurementId : null,
    display: choices.display,
    settings: bench.settingsFor(kind.value),
  }),
  api.analysis.waterfall,
)
const caption = computed(() => {
  const { traces, available } = waterfall.current ?? {}
  if (!traces?.length) return ''
  const captions = new Set(traces.map(({ spectrum }) => spectrum.caption))
  const count = `${traces.length} of ${whole(available!)} records`
  return `${count} · ${captions.size > 1 ? 'the latest: ' : ''}${traces.at(-1)!.spectrum.caption}`
})
const omissions = computed(() =>
  [...Map.groupBy(waterfall.current?.leftOut ?? [], ({ reason }) => reason)].map(
    ([reason, records]) =>
      `Left out: no. ${records.map(({ number }) => number).join(', ')}. ${reason}`,
  ),
)
</script>

<template>
  <div class="pane">
    <SpectrumFields :record :envelope="kind === 'envelope'" />
    <AwaitedAnswer v-slot="{ answer }" :of="waterfall">
      <WaterfallPlot v-if="answer.traces.length > 0" :waterfall="answer" />
      <p v-else class="muted">None of these records still has its samples.</p>
    </AwaitedAnswer>
    <div class="foot">
      <div class="small">
        <p class="muted">{{ caption }}</p>
        <p v-for="omission in omissions" :key="omission" class="caution" role="note">
          {{ omission }}
        </p>
      </div>
      <ChoiceField
        v-model="kind"
        label="Traces"
        bare
        :choices="[
          ['spectrum', 'Spectra'],
          ['envelope', 'Envelope spectra'],
        ]"
      />
      <ChoiceField
        v-model="recent"
        label="Period"
        bare
        :choices="[
          [false, 'Whole history'],
          [true, 'Up to this one'],
        ]"
      />
    </div>
  </div>
</template>

<style scoped>
.pane {
  grid-template-rows: auto minmax(380px, 1fr) auto;
}
.foot {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto auto;
  align-items: center;
  gap: 8px;
}
</style>
