<script setup lang="ts">
import { computed } from 'vue'
import { figure, unitName } from '../../src-main/api/constants.ts'
import PanelBox from '../components/PanelBox.vue'
import { levelOf } from './figures.ts'
import type { SensorRecord } from './types.ts'
import { useBench } from './use-bench.ts'
import ZoneBar from './ZoneBar.vue'

const { record } = defineProps<{ record: SensorRecord }>()
const bench = useBench()

/** Of the waveform on show; a record without its samples has what was stored. */
const waveform = computed(() => (bench.hasSamples ? bench.waveform.answer : null))
const figures = computed(() => {
  const { rms, peak, crestFactor, kurtosis } = (waveform.value ?? record).overall
  const unit = waveform.value?.shown.unit ?? unitName(record.unit)
  const values = { RMS: rms, Peak: peak, 'Crest factor': crestFactor, Kurtosis: kurtosis }
  return Object.entries(values).map(([name, value], at) => ({
    name,
    value: value === null ? '–' : figure(value),
    unit: at < 2 && value !== null ? unit : '',
  }))
})
const subject = computed(() => {
  if (record.holds === 'spectrum') return 'of all its lines'
  if (!waveform.value) return 'as recorded'
  const { shown, lowHz, parts } = waveform.value
  return `${shown.name}${lowHz ? ` above ${lowHz} Hz` : ''}${parts > 1 ? ', this part' : ''}`
})
const soundLevel = computed(() => {
  if (waveform.value?.shown.unit !== 'Pa' || !waveform.value.overall.rms) return null
  const { overall, shown } = waveform.value
  return { value: levelOf(overall.rms, shown).toFixed(1), unit: shown.decibels.unit }
})
</script>

<template>
  <PanelBox title="Overall">
    <template #header
      ><span class="small muted">{{ subject }}</span></template
    >
    <dl
      :class="{ outdated: waveform && !bench.waveform.current }"
      :aria-busy="bench.waveform.pending"
    >
      <div v-for="{ name, value, unit } in figures" :key="name">
        <dt class="small muted">{{ name }}</dt>
        <dd>
          {{ value }} <span class="small muted">{{ unit }}</span>
        </dd>
      </div>
      <div v-if="soundLevel" class="wide">
        <dt class="small muted">Sound level</dt>
        <dd>
          {{ soundLevel.value }} <span class="small muted">{{ soundLevel.unit }}</span>
        </dd>
      </div>
    </dl>
    <p v-if="waveform?.losesShaft" class="small" role="note">
      These values leave out 1×: the record is too short, or the shaft too slow.
    </p>
    <ZoneBar v-if="record.severity" :severity="record.severity" />
  </PanelBox>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 2px 10px;
}
dd {
  font-size: 16px;
  font-weight: 600;
  line-height: 1.2;
  white-space: nowrap;
}
dd span {
  font-weight: 400;
}
.wide {
  grid-column: 1 / -1;
}
</style>
