<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive, ref, toRefs, watch } from 'vue'
import {
  PAIRING_SECONDS,
  UNDER_A_THOUSAND,
  type MachineClass,
} from '../../src-main/api/constants.ts'
import type { ImportRequest } from '../api/types.ts'
import SettingsFields from '../asset/SettingsFields.vue'
import ChoiceField from '../components/ChoiceField.vue'
import DateField from '../components/DateField.vue'
import NumberField from '../components/NumberField.vue'
import PanelBox from '../components/PanelBox.vue'
import TextField from '../components/TextField.vue'
import { route } from '../shell/route.ts'
import { offerTo } from '../sources/offer.ts'
import SourceFields from '../sources/SourceFields.vue'
import { useSourceForm } from '../sources/use-source-form.ts'
import { usePlant } from '../stores/plant.ts'
import { counted } from '../wording.ts'

const MOST_LISTED = 8

const emit = defineEmits<{ start: [request: ImportRequest] }>()
const plant = usePlant()

const assetId = ref<number | null>(null)
const newName = ref('')
const intervalSeconds = ref<number | null>(null)
const splitSeconds = ref<number | null>(null)
const pairWithinSeconds = ref<number | null>(null)
const startTime = ref<number | null>(null)
const settings = reactive({ rpm: null as number | null, machineClass: null as MachineClass | null })
const existing = computed(() => plant.find(assetId.value))
const name = computed(() => existing.value?.name ?? newName.value.trim())
const form = ref(useSourceForm(() => existing.value?.lastImport.reading))

/** Those that the manifest or the log names, where that leaves none to choose. */
const ownAssets = computed(() => {
  const { needsAsset = true, assets = [] } = form.value.preview ?? {}
  return needsAsset ? null : assets
})
const listed = computed(() => {
  const assets = ownAssets.value ?? []
  const known = new Set(plant.assets!.map(({ name }) => name.toLowerCase()))
  const fresh = assets.filter((name) => !known.has(name.toLowerCase())).length
  const more = assets.length > MOST_LISTED ? ` and ${assets.length - MOST_LISTED} more` : ''
  return `${assets.slice(0, MOST_LISTED).join(', ')}${more}${fresh > 0 ? ` (${fresh} new)` : ''}`
})
const isLog = computed(() => Boolean(form.value.preview?.files[0]?.log))
const choices = computed(() => [
  [null, 'A new asset'] as const,
  ...plant.assets!.filter(({ simulated }) => !simulated).map(({ id, name }) => [id, name] as const),
])
const taken = computed(() =>
  plant.assets!.some((asset) => asset.name.toLowerCase() === name.value.toLowerCase()),
)
const isUndated = computed(() => {
  const { files = [], picture } = form.value.preview ?? {}
  return (files[0] ?? picture?.frame)?.time === null && !form.value.timeDoubt
})
const isLong = computed(() => form.value.preview?.files.some((file) => file.isLong))
const intervalHint = computed(() =>
  isUndated.value
    ? 'This file has no date. An interval spaces files in name order.'
    : 'It would replace the files’ own times, taking them in name order.',
)
const splitHint = computed(() =>
  isLong.value
    ? 'Too long for one measurement, so it is split even if you name no length.'
    : 'Each piece becomes a measurement.',
)
const mayPair = computed(
  () => form.value.pictures.seen || existing.value?.sensorKinds.includes('thermal'),
)
/** How many measurements a file gives is not known until it has been read. */
const amount = computed(() => {
  const { preview, pictures } = form.value
  if (!preview) return ''
  const mayGiveMore =
    isLog.value ||
    form.value.chosen?.manifest ||
    splitSeconds.value ||
    isLong.value ||
    pictures.seen?.frame?.isSequence ||
    !pictures.used
  return mayGiveMore
    ? counted(preview.fileCount, 'file')
    : counted(preview.measurements, 'measurement')
})
const missing = computed(() => {
  if (!name.value && !ownAssets.value) return 'Name the asset.'
  if (
    [intervalSeconds.value, splitSeconds.value, pairWithinSeconds.value, settings.rpm].includes(NaN)
  )
    return 'Correct the numbers.'
  if (Number.isNaN(startTime.value)) return 'Correct the start time.'
  const needsInterval =
    startTime.value && !intervalSeconds.value && form.value.preview?.measurements !== 1
  return form.value.missing ?? (needsInterval ? 'State the time between measurements.' : null)
})

// A start time belongs to the files that it was typed for.
watch(
  () => form.value.chosen,
  () => (startTime.value = null),
)
// One asset's settings must not reach the others that a manifest names.
watch(ownAssets, (assets) => assets && (assetId.value = null))
const offer = offerTo(
  reactive({ intervalSeconds, splitSeconds, pairWithinSeconds, ...toRefs(settings) }),
)
/** It is for files that have no date, and must never replace one. */
const lastInterval = computed(
  () => (isUndated.value && existing.value?.lastImport.intervalSeconds) || null,
)
function offerLast(afresh = false) {
  const { rpm = null, machineClass = null, lastImport } = existing.value ?? {}
  const { splitSeconds = null, pairWithinSeconds = null } = lastImport?.reading ?? {}
  offer(
    { intervalSeconds: lastInterval.value, splitSeconds, pairWithinSeconds, rpm, machineClass },
    afresh,
  )
}
watch([assetId, lastInterval], () => offerLast())
watch(
  route,
  ({ view, assetId: wanted }) => {
    if (view === 'import' && plant.find(wanted)?.simulated === false) assetId.value = wanted
  },
  { immediate: true },
)

function start() {
  const sources = form.value.sources()
  emit('start', {
    ...sources,
    reading: {
      ...sources.reading,
      splitSeconds: splitSeconds.value ?? undefined,
      pairWithinSeconds: pairWithinSeconds.value ?? undefined,
    },
    startTime: startTime.value ?? undefined,
    asset: ownAssets.value ? undefined : name.value,
    intervalSeconds: (!isLog.value && intervalSeconds.value) || undefined,
    keepDates: intervalSeconds.value === lastInterval.value,
    // An empty field leaves the asset's own setting as it is.
    settings: { rpm: settings.rpm ?? undefined, machineClass: settings.machineClass ?? undefined },
  })
}

function clear() {
  newName.value = ''
  assetId.value = form.value.chosen = null
  offerLast(true)
}

// An asset goes when the import that created it is undone.
watch(existing, (asset) => asset || (assetId.value = null))

defineExpose({ clear })
</script>

<template>
  <div class="stack">
    <PanelBox title="1. Asset">
      <template v-if="ownAssets">
        <p>
          The {{ form.chosen?.manifest ? 'manifest' : isLog ? 'log' : 'export' }} names
          {{ counted(ownAssets.length, 'asset') }}: {{ listed }}.
        </p>
        <p v-if="ownAssets.length > 1" class="muted">
          A speed or class given here is set for every one of them. Leave these empty to keep their
          own.
        </p>
      </template>
      <div class="fields">
        <ChoiceField
          v-if="!ownAssets"
          v-model="assetId"
          class="name"
          label="Import into"
          :choices
        />
        <TextField
          v-if="!existing && !ownAssets"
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
          v-if="!isLog"
          v-model="intervalSeconds"
          class="interval"
          label="Time between measurements"
          unit="s"
          placeholder="Optional"
          :hint="intervalHint"
        />
        <NumberField
          v-if="form.rows.some(({ holds }) => holds === 'waveform')"
          v-model="splitSeconds"
          class="interval"
          label="Split recordings into pieces of"
          :most="UNDER_A_THOUSAND"
          unit="s"
          placeholder="Optional"
          :hint="splitHint"
        />
        <NumberField
          v-if="mayPair"
          v-model="pairWithinSeconds"
          class="interval"
          label="Pair frames with waveforms within"
          unit="s"
          :placeholder="`${PAIRING_SECONDS}`"
        />
        <DateField
          v-if="isUndated"
          v-model="startTime"
          class="interval"
          label="Start of the first file"
          hint="Optional. It gives undated files their date."
        />
      </SourceFields>
    </PanelBox>
    <div class="row">
      <NButton type="primary" :disabled="missing !== null" @click="start">
        Import {{ amount }}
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
  width: 250px;
}
</style>
