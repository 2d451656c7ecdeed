<script setup lang="ts">
import { computed } from 'vue'
import {
  BEARING_CATALOGUE,
  FAULT_ORDER_KEYS,
  knownOrdersOf,
  ordersText,
  UNDER_A_THOUSAND,
} from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import { bearingOf, TYPED_KINDS, type BearingDraft } from './set-up-draft.ts'

/** `none` says what it means to choose no bearing. */
const { none } = defineProps<{ label: string; none: string; bare?: boolean }>()
const draft = defineModel<BearingDraft>({ required: true })

const GEOMETRY = [
  ['elements', 'Elements in a row', undefined],
  ['elementMm', 'Element diameter', 'mm'],
  ['pitchMm', 'Pitch diameter', 'mm'],
  ['contactDegrees', 'Contact angle', '°'],
] as const

const choices = computed((): [string | null, string][] => [
  [null, none],
  ...Object.entries(BEARING_CATALOGUE).map(([name, { title }]): [string, string] => [name, title]),
  ['designation', 'Type its designation only…'],
  ['geometry', 'Type its geometry…'],
  ['orders', 'Type its fault orders…'],
])

const note = computed(() => {
  const bearing = bearingOf(draft.value)
  if (draft.value.kind === 'orders')
    return 'In multiples of its shaft’s speed. BSF is the spin, not its double.'
  if (draft.value.kind === 'designation')
    return 'Its fault frequencies are not known. Type its geometry or orders once you have them.'
  if (!bearing) return ''
  const source =
    'name' in bearing
      ? ` Source: ${BEARING_CATALOGUE[bearing.name].source}. Another maker’s may differ.`
      : ''
  return `Orders: ${ordersText(knownOrdersOf(bearing)!)}.${source}`
})
</script>

<template>
  <div class="bearing">
    <div class="kinds">
      <ChoiceField v-model="draft.kind" :label :bare :choices />
      <TextField
        v-if="TYPED_KINDS.includes(draft.kind ?? '')"
        v-model="draft.designation"
        label="Designation"
        :bare
        placeholder="Such as 6310-2Z/C3"
      />
    </div>
    <div v-if="draft.kind === 'geometry'" class="numbers">
      <NumberField
        v-for="[key, name, unit] in GEOMETRY"
        :key
        v-model="draft.geometry[key]"
        :label="name"
        :most="UNDER_A_THOUSAND"
        :unit
      />
    </div>
    <div v-else-if="draft.kind === 'orders'" class="numbers">
      <NumberField
        v-for="key in FAULT_ORDER_KEYS"
        :key
        v-model="draft.orders[key]"
        :label="key.toUpperCase()"
        :most="UNDER_A_THOUSAND"
        unit="×"
      />
    </div>
    <p v-if="note" class="small muted">{{ note }}</p>
  </div>
</template>

<style scoped>
.bearing {
  display: grid;
  gap: 5px;
}
.kinds {
  display: grid;
  grid-template-columns: minmax(0, 300px) minmax(0, 170px);
  gap: 8px;
}
.numbers {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 120px));
  gap: 8px;
}
</style>
