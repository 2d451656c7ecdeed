<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive, ref, shallowRef, useId } from 'vue'
import { mostIn, type SensorKind } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import ChoiceField from '../components/ChoiceField.vue'
import DateField from '../components/DateField.vue'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'
import { MEASURE_CHOICES, MEASURES } from './meter-units.ts'

const METERED: SensorKind[] = ['vibration', 'displacement', 'temperature', 'current']

const { asset } = defineProps<{ asset: Asset }>()
const [plant, notices, sensorList] = [usePlant(), useNotices(), useId()]
const time = ref<number | null>(null)
const rpm = ref<number | null>(null)
const load = ref<number | null>(null)

const blankRow = (measure = '') => ({ sensor: '', value: null as number | null, measure })
const rows = reactive([blankRow()])

const sensors = shallowRef<string[]>([])
void notices.attempt(async () => {
  const all = await api.measurements.sensors({ assetId: asset.id })
  sensors.value = all.filter(({ kind }) => METERED.includes(kind)).map(({ name }) => name)
})

const filled = computed(() => rows.filter(({ sensor, value }) => sensor || value !== null))
const isReady = computed(
  () =>
    filled.value.length > 0 &&
    filled.value.every((row) => row.sensor && row.measure && Number.isFinite(row.value)) &&
    ![time.value, rpm.value, load.value].some(Number.isNaN),
)

const save = () =>
  plant.change(asset.id, () =>
    api.measurements.enter({
      assetId: asset.id,
      time: time.value ?? undefined,
      rpm: rpm.value ?? undefined,
      load: load.value ?? undefined,
      values: filled.value.map(({ sensor, value, measure }) => ({
        ...MEASURES[measure],
        sensor,
        value: value!,
      })),
    }),
  )
</script>

<template>
  <FormDialog title="Enter values" confirm="Save" :submit="save" :disabled="!isReady">
    <div v-for="(row, at) in rows" :key="at" class="thirds">
      <TextField v-model="row.sensor" :label="`Sensor ${at + 1}`" :list="sensorList" />
      <NumberField
        v-model="row.value"
        :label="`Value ${at + 1}`"
        :most="row.measure ? mostIn(MEASURES[row.measure].unit) : undefined"
      />
      <ChoiceField v-model="row.measure" :label="`Unit ${at + 1}`" :choices="MEASURE_CHOICES" />
    </div>
    <datalist :id="sensorList">
      <option v-for="name in sensors" :key="name" :value="name" />
    </datalist>
    <div>
      <NButton size="small" @click="rows.push(blankRow(rows.at(-1)!.measure))">Add a value</NButton>
    </div>
    <div class="thirds">
      <DateField v-model="time" label="Read at" hint="Now, if left empty" />
      <NumberField v-model="rpm" label="Speed" unit="rpm" placeholder="Optional" />
      <NumberField v-model="load" label="Load" placeholder="Optional" />
    </div>
    <p class="muted">A mistyped entry can be undone under Past imports, on the Import screen.</p>
  </FormDialog>
</template>

<style scoped>
.thirds {
  display: grid;
  grid-template-columns: minmax(0, 3fr) repeat(2, minmax(0, 2fr));
  align-items: start;
  gap: 10px;
}
</style>
