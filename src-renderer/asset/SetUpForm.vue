<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, shallowRef, watch } from 'vue'
import { api, failureOf } from '../api/client.ts'
import type { Asset, Failure } from '../api/types.ts'
import type { TemplateName } from '../../src-main/api/constants.ts'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import BearingFields from './BearingFields.vue'
import CriticalityField from './CriticalityField.vue'
import NameplateFields from './NameplateFields.vue'
import SensorTable from './SensorTable.vue'
import {
  addTemplate,
  draftOf,
  limitsOf,
  missingFrom,
  setUpFrom,
  type SetUp,
} from './set-up-draft.ts'
import SettingsFields from './SettingsFields.vue'
import ShaftTable from './ShaftTable.vue'
import SuggestingField from './SuggestingField.vue'
import TachometerFields from './TachometerFields.vue'
import JobProgress from '../components/JobProgress.vue'

const { asset, setUp, template } = defineProps<{
  asset?: Asset
  setUp: SetUp
  template?: TemplateName
}>()
const emit = defineEmits<{ saved: [assetId: number] }>()
const [plant, jobs] = [usePlant(), useJobs()]

const sensors = asset?.sensors ?? []
const placeable = sensors.filter(({ kind }) => kind !== 'thermal' && kind !== 'temperature')
const draft = ref(
  draftOf(
    setUp,
    placeable.map(({ name }) => name),
  ),
)
if (template) addTemplate(draft.value, template)
const missing = computed(() => missingFrom(draft.value))
const failure = shallowRef<Failure | null>(null)
const saving = ref(false)
const reading = computed(() => asset && jobs.find('readSpeeds', asset.id))

watch(
  () => draft.value.machineClass,
  (machineClass) => (draft.value.zoneLimits = limitsOf(machineClass)),
)

watch(draft, () => (failure.value = null), { deep: true })

async function save() {
  saving.value = true
  failure.value = null
  const request = { assetId: asset?.id, setUp: setUpFrom(draft.value) }
  // A failure is shown here, beside what has to be corrected.
  const saved = await jobs.run(() =>
    api.machine.save(request).catch((error) => void (failure.value = failureOf(error))),
  )
  await plant.refresh()
  saving.value = false
  if (!saved) return
  emit('saved', saved.assetId)
  void plant.reassess(saved.assetId)
}
</script>

<template>
  <form class="stack" @submit.prevent="save">
    <div class="sections stack">
      <div class="fields">
        <TextField
          v-model="draft.name"
          class="name"
          label="Asset name"
          placeholder="Such as Pump 3"
        />
        <SuggestingField
          v-model="draft.area"
          class="short"
          of="area"
          label="Area"
          placeholder="Such as Mill / Line 2"
        />
        <TextField v-model="draft.tag" class="short" label="Tag" placeholder="Such as P-101A" />
        <CriticalityField v-model="draft.criticality" class="limit" />
        <SuggestingField
          v-model="draft.twins"
          class="short"
          of="twins"
          label="Twins"
          placeholder="Their group’s name"
        />
      </div>
      <div class="fields">
        <SettingsFields v-model:rpm="draft.rpm" v-model:machine-class="draft.machineClass" />
        <template v-if="draft.machineClass">
          <NumberField
            v-for="(zones, at) in ['A/B', 'B/C', 'C/D']"
            :key="zones"
            v-model="draft.zoneLimits[at]"
            class="limit"
            :label="`Limit ${zones}`"
            unit="mm/s"
          />
        </template>
        <TachometerFields v-model="draft" :sensors />
      </div>
      <BearingFields v-model="draft.bearing" label="The machine’s bearing" none="Not set" />
      <section aria-label="Shafts and gears">
        <h3>Shafts and gears</h3>
        <ShaftTable v-model="draft" />
      </section>
      <section aria-label="Sensors">
        <h3>Sensors</h3>
        <SensorTable v-model="draft" :recorded="sensors.map(({ name }) => name)" />
      </section>
      <section aria-label="Nameplate">
        <h3>Nameplate</h3>
        <NameplateFields v-model="draft.nameplate" />
      </section>
    </div>
    <JobProgress v-if="reading" :job="reading" />
    <footer>
      <p v-if="failure" class="caution" role="alert">{{ failure.reason }} {{ failure.remedy }}</p>
      <p v-else class="muted">
        {{
          missing ??
          (asset?.hasLabels
            ? 'The verdict follows at once. Cluster again for the labels to follow too.'
            : '')
        }}
      </p>
      <NButton type="primary" attr-type="submit" :disabled="missing !== null" :loading="saving">{{
        asset ? 'Save' : 'Create'
      }}</NButton>
    </footer>
  </form>
</template>

<style scoped>
.sections {
  max-height: calc(100vh - 170px);
  padding: 2px;
  overflow-y: auto;
}
.name {
  width: 210px;
}
.short {
  width: 160px;
}
.limit {
  width: 110px;
}
section {
  padding-top: 8px;
  border-top: 1px solid var(--line);
}
section :deep(:is(th, td)) {
  padding: 3px 8px 3px 0;
  border: 0;
}
h3 {
  color: var(--ink);
  font-size: 13px;
}
footer {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 14px;
}
</style>
