<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive, ref, watch } from 'vue'
import type { MachineClass } from '../../src-main/api/constants.ts'
import type { ImportRequest } from '../api/types.ts'
import SettingsFields from '../asset/SettingsFields.vue'
import ChoiceField from '../components/ChoiceField.vue'
import NumberField from '../components/NumberField.vue'
import PanelBox from '../components/PanelBox.vue'
import TextField from '../components/TextField.vue'
import { route } from '../shell/route.ts'
import SourceFields from '../sources/SourceFields.vue'
import { useSourceForm } from '../sources/use-source-form.ts'
import { usePlant } from '../stores/plant.ts'
import { counted } from '../wording.ts'

const emit = defineEmits<{ start: [request: ImportRequest] }>()
const plant = usePlant()

const assetId = ref<number | null>(null)
const newName = ref('')
const intervalSeconds = ref<number | null>(null)
const settings = reactive({ rpm: null as number | null, machineClass: null as MachineClass | null })
const existing = computed(() => plant.find(assetId.value))
const name = computed(() => existing.value?.name ?? newName.value.trim())
const form = ref(useSourceForm(() => existing.value?.lastImport.reading))

const choices = computed(() => [
  [null, 'A new asset'] as const,
  ...plant.assets!.filter(({ simulated }) => !simulated).map(({ id, name }) => [id, name] as const),
])
const taken = computed(() =>
  plant.assets!.some((asset) => asset.name.toLowerCase() === name.value.toLowerCase()),
)
const intervalHint = computed(() =>
  form.value.preview?.files[0].time === null
    ? 'This file has no date. An interval spaces files in name order.'
    : 'It would replace the files’ own times, taking them in name order.',
)
const missing = computed(() => {
  if (!name.value) return 'Name the asset.'
  return [intervalSeconds.value, settings.rpm].includes(NaN)
    ? 'Correct the numbers.'
    : form.value.missing
})

watch(assetId, () => {
  intervalSeconds.value = existing.value?.lastImport.intervalSeconds ?? null
  settings.rpm = existing.value?.rpm ?? null
  settings.machineClass = existing.value?.machineClass ?? null
})
watch(
  route,
  ({ view, assetId: wanted }) => view === 'import' && wanted && (assetId.value = wanted),
  { immediate: true },
)

function start() {
  emit('start', {
    ...form.value.sources(),
    asset: name.value,
    intervalSeconds: intervalSeconds.value ?? undefined,
    // An empty field leaves the asset's own setting as it is.
    settings: { rpm: settings.rpm ?? undefined, machineClass: settings.machineClass ?? undefined },
  })
}

function clear() {
  newName.value = ''
  assetId.value = intervalSeconds.value = settings.rpm = settings.machineClass = null
  form.value.chosen = null
}

defineExpose({ clear })
</script>

<template>
  <div class="stack">
    <PanelBox title="1. Asset">
      <div class="fields">
        <ChoiceField v-model="assetId" class="name" label="Import into" :choices />
        <TextField
          v-if="!existing"
          v-model="newName"
          class="name"
          label="Asset name"
          placeholder="Such as Pump 3"
          :hint="taken ? 'It exists: these will be added to it.' : undefined"
        />
        <SettingsFields v-model:rpm="settings.rpm" v-model:machine-class="settings.machineClass" />
      </div>
    </PanelBox>
    <PanelBox title="2. Recordings">
      <SourceFields v-model="form">
        <NumberField
          v-model="intervalSeconds"
          class="interval"
          label="Time between measurements"
          unit="s"
          placeholder="Optional"
          :hint="intervalHint"
        />
      </SourceFields>
    </PanelBox>
    <div class="row">
      <NButton type="primary" :disabled="missing !== null" @click="start">
        Import {{ form.preview && counted(form.preview.measurements, 'measurement') }}
      </NButton>
      <span class="muted" role="status">{{ missing }}</span>
    </div>
  </div>
</template>

<style scoped>
.name {
  width: 220px;
}
.interval {
  width: 370px;
}
</style>
