<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { spanOf } from '../charts/curve.ts'
import type { Span } from '../charts/scale.ts'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'
import { whole } from '../wording.ts'
import CursorPlot from './CursorPlot.vue'
import type { Cursors } from './cursors.ts'
import DisplayFields from './DisplayFields.vue'
import { waveformFigure } from './figures.ts'
import type { SensorRecord } from './types.ts'
import { useBench } from './use-bench.ts'

defineProps<{ record: SensorRecord }>()
const bench = useBench()
const zoom = ref<Span | null>(null)
const cursors = ref<Cursors>({ first: null, second: null })

const figure = computed(() => bench.waveform.answer && waveformFigure(bench.waveform.answer))
const caption = computed(() => {
  if (!bench.waveform.current) return ''
  const { rateHz, lowHz, shown } = bench.waveform.current
  const integration = lowHz ? ` · integrated above ${lowHz} Hz` : ''
  const ends = lowHz || shown.aWeighted ? ', without the unsettled ends' : ''
  return `${whole(figure.value!.curve.values.length)} samples at ${whole(rateHz)} Hz${integration}${ends}`
})

watch(
  () => figure.value && spanOf(figure.value.curve).join(),
  () => {
    zoom.value = null
    cursors.value = { first: null, second: null }
  },
)
</script>

<template>
  <div class="pane">
    <div class="row"><DisplayFields :record /></div>
    <AwaitedAnswer :of="bench.waveform">
      <CursorPlot
        v-model:zoom="zoom"
        v-model:cursors="cursors"
        label="Waveform"
        :figure="figure!"
      />
    </AwaitedAnswer>
    <p class="small muted">{{ caption }}</p>
  </div>
</template>

<style scoped>
.pane {
  grid-template-rows: auto minmax(220px, 1fr) auto;
}
</style>
