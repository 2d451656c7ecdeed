<script setup lang="ts">
import { computed } from 'vue'
import {
  MOST_LINES,
  RANGES_HZ,
  WINDOWS,
  type Scaling,
  type WindowName,
} from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import { whole } from '../wording.ts'
import DisplayFields from './DisplayFields.vue'
import type { FrequencyAxis } from './figures.ts'
import type { SensorRecord } from './types.ts'
import { useChoices } from './use-choices.ts'

const { record, envelope } = defineProps<{ record: SensorRecord; envelope?: boolean }>()
const choices = useChoices()

type Choices<Value> = [value: Value, text: string][]
const numbers = (values: number[]) => values.map((value): [number, string] => [value, whole(value)])

const SCALES: Choices<Scaling | 'decibels'> = [
  ['rms', 'RMS'],
  ['peak', 'Peak'],
  ['peak-to-peak', 'Pk-pk'],
  ['decibels', 'dB'],
]
const LINES = numbers([400, 800, 1600, 3200, 6400, 12_800, 25_600, MOST_LINES])
const AVERAGES: Choices<number | null> = [[null, 'All'], ...numbers([1, 2, 4, 8, 16, 32])]
const WINDOW_CHOICES = Object.entries(WINDOWS).map(
  ([name, { title }]) => [name as WindowName, title] as const,
)

const scale = computed({
  get: () => (choices.decibels ? 'decibels' : choices.settings.scaling),
  set(chosen) {
    choices.decibels = chosen === 'decibels'
    if (chosen !== 'decibels') choices.settings.scaling = chosen
  },
})
const axis = computed({
  get: () => (choices.axis === 'orders' && !record.shaftHz ? 'hz' : choices.axis),
  set: (chosen) => (choices.axis = chosen),
})
const axes = computed((): Choices<FrequencyAxis> => {
  const orders: Choices<FrequencyAxis> = record.shaftHz ? [['orders', 'Orders']] : []
  return [['hz', 'Hz'], ['cpm', 'CPM'], ...orders]
})

const topHz = computed(() => record.rateHz / 2)
const maxHz = computed({
  get() {
    const chosen = envelope ? choices.envelopeMaxHz : choices.settings.maxHz
    return chosen && Math.min(chosen, topHz.value)
  },
  set(chosen) {
    if (envelope) choices.envelopeMaxHz = chosen
    else choices.settings.maxHz = chosen
  },
})
const ranges = computed((): Choices<number | null> => [
  [null, 'Auto'],
  ...numbers([...RANGES_HZ.filter((hz) => hz < topHz.value), topHz.value]),
])
</script>

<template>
  <div class="row">
    <DisplayFields :record :raw="envelope" />
    <ChoiceField v-model="scale" label="Scale" :choices="SCALES" />
    <ChoiceField v-model="axis" label="Frequency" :choices="axes" />
    <ChoiceField v-model="maxHz" label="Up to (Hz)" :choices="ranges" />
    <template v-if="record.holds === 'waveform'">
      <ChoiceField v-model="choices.settings.lines" label="Lines" :choices="LINES" />
      <ChoiceField v-model="choices.settings.window" label="Window" :choices="WINDOW_CHOICES" />
      <ChoiceField v-model="choices.settings.averages" label="Averages" :choices="AVERAGES" />
    </template>
  </div>
</template>

<style scoped>
/* So that all fit on one line in a window 1280 px wide. */
.row {
  column-gap: 5px;
  font-size: 12px;
}
</style>
