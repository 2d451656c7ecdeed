<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive, ref, useId, watch } from 'vue'
import {
  BAND_QUANTITIES,
  LEVELS,
  UNDER_A_THOUSAND,
  type BandQuantity,
  type Limits,
  type OwnBand,
} from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import ChoiceField from '../components/ChoiceField.vue'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import { usePlant } from '../stores/plant.ts'
import { capitalised } from '../wording.ts'

const QUANTITIES = Object.entries(BAND_QUANTITIES).map(
  ([name, { unit }]) => [name as BandQuantity, `${capitalised(name)}, ${unit} RMS`] as const,
)
const AXES = [
  ['Hz', 'Hz'],
  ['orders', 'Orders of the shaft'],
] as const

/** Without `band`, it defines a new one. */
const { assetId, band, sensors } = defineProps<{
  assetId: number
  band?: OwnBand & { id: number }
  sensors: string[]
}>()
const emit = defineEmits<{ done: [] }>()
const plant = usePlant()
const heading = useId()
const busy = ref(false)
const draft = reactive({
  name: band?.name ?? '',
  sensor: band?.sensor ?? null,
  quantity: band?.quantity ?? 'velocity',
  axis: band?.axis ?? 'Hz',
  from: band?.from ?? null,
  to: band?.to ?? null,
  limits: [...(band?.limits ?? [null, null, null])] as Limits,
})
// A number in mm/s is no limit in g.
watch(
  () => draft.quantity,
  () => (draft.limits = [null, null, null]),
)

const scopes = computed(() => [
  [null, 'Every vibration sensor'] as const,
  ...[...new Set([sensors, band?.sensor ?? []].flat())].map((name) => [name, name] as const),
])
const isComplete = computed(
  () =>
    draft.name.trim() &&
    draft.from !== null &&
    draft.to !== null &&
    ![draft.from, draft.to, ...draft.limits].some(Number.isNaN),
)

async function save() {
  if (!isComplete.value || busy.value) return
  busy.value = true
  const given = { ...draft, from: draft.from!, to: draft.to!, limits: [...draft.limits] as Limits }
  const request = { assetId, band: given, replaces: band?.id ?? null }
  if (await plant.change(assetId, () => api.review.saveBand(request))) emit('done')
  busy.value = false
}
</script>

<template>
  <form class="stack" :aria-labelledby="heading" @submit.prevent="save">
    <h2 :id="heading">{{ band ? `Change “${band.name}”` : 'A new band' }}</h2>
    <div class="thirds">
      <TextField v-model="draft.name" label="Name" placeholder="Such as Vane pass" />
      <ChoiceField v-model="draft.sensor" label="At" :choices="scopes" />
      <ChoiceField v-model="draft.quantity" label="Of" :choices="QUANTITIES" />
      <ChoiceField v-model="draft.axis" label="Edges in" :choices="AXES" />
      <NumberField v-model="draft.from" label="From" :unit="draft.axis" />
      <NumberField v-model="draft.to" label="To" :unit="draft.axis" />
      <NumberField
        v-for="(_, at) in draft.limits"
        :key="`${draft.quantity} ${at}`"
        v-model="draft.limits[at]"
        :label="`${LEVELS[at + 1].name} above`"
        :unit="BAND_QUANTITIES[draft.quantity].unit"
        :most="UNDER_A_THOUSAND"
        placeholder="No limit"
      />
    </div>
    <p class="small muted">
      Limits hold from the first reading. With none, the band is judged on its rise over its
      baseline. Saving judges the whole history again.
    </p>
    <div class="row">
      <NButton class="pushed" size="small" :disabled="busy" @click="emit('done')">Cancel</NButton>
      <NButton
        size="small"
        type="primary"
        attr-type="submit"
        :disabled="!isComplete"
        :loading="busy"
        >Save the band</NButton
      >
    </div>
  </form>
</template>

<style scoped>
form {
  padding-top: 10px;
  border-top: 1px solid var(--line);
}
.thirds {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 10px;
}
</style>
