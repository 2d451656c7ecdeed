<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { TARGETS, type Target } from '../../src-main/api/constants.ts'
import { fromBase64 } from '../api/base64.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import DialogBox from '../components/DialogBox.vue'
import JobProgress from '../components/JobProgress.vue'
import NumberField from '../components/NumberField.vue'
import PathPicker from '../sources/PathPicker.vue'
import { usePathChoice } from '../sources/use-path-choice.ts'
import { useJobs } from '../stores/jobs.ts'
import { capitalised, counted } from '../wording.ts'
import { download, WORKBOOK } from './download.ts'

const { asset } = defineProps<{ asset: Asset }>()
defineEmits<{ close: [] }>()
const jobs = useJobs()
const { picker, choose } = usePathChoice()
const busy = ref(false)
const outcome = ref('')
const [first, last] = [ref<number | null>(1), ref<number | null>(asset.measurements)]

const job = computed(() =>
  jobs.running.find(({ kind, assetId }) => kind.startsWith('export') && assetId === asset.id),
)
const targets = computed(() => TARGETS.filter((target) => asset.models[target] !== null))
const hasRange = computed(
  () => Number(first.value) >= 1 && Number(last.value) >= Number(first.value),
)

watch([first, last], () => (outcome.value = ''))

/** `work` may give a sentence on where the result went. */
async function run(work: () => Promise<string | void>) {
  busy.value = true
  outcome.value = ''
  outcome.value = (await jobs.run(work)) ?? ''
  busy.value = false
}

const saveWorkbook = () =>
  run(async () => {
    const { xlsx } = await api.downloads.xlsx({ assetId: asset.id })
    download(`${asset.name}.xlsx`, fromBase64(xlsx), WORKBOOK)
  })

async function saveWaveforms(format: 'wav' | 'csv') {
  const [folder] = await choose('destination')
  if (!folder) return
  await run(async () => {
    const range: [number, number] = [first.value!, last.value!]
    const saved = await api.downloads.waveforms({
      assetId: asset.id,
      format,
      folder,
      inside: true,
      range,
    })
    return `Saved ${counted(saved.measurements, 'measurement')} in ${saved.folder}`
  })
}

const saveModel = (target: Target) =>
  run(async () => {
    const { onnx, description } = await api.downloads.model({ assetId: asset.id, target })
    const { strToU8, zipSync } = await import('fflate')
    const archive = zipSync(
      { 'model.onnx': fromBase64(onnx), 'model.json': strToU8(description) },
      { level: 0 },
    )
    download(
      `${asset.name} ${target} model.zip`,
      archive as Uint8Array<ArrayBuffer>,
      'application/zip',
    )
  })
</script>

<template>
  <DialogBox :title="`Export from ${asset.name}`" :width="600" @close="$emit('close')">
    <section class="stack">
      <h2>Table</h2>
      <p class="muted">A row for each measurement, with its indicators, labels and assessments.</p>
      <div class="row">
        <NButton size="small" :disabled="busy" @click="saveWorkbook">Excel workbook</NButton>
      </div>
    </section>
    <section class="stack">
      <h2>Waveforms</h2>
      <p class="muted">
        A new folder with a file for each measurement, and a manifest to import them by.
        Measurements count from 1 in time order.
      </p>
      <div class="fields">
        <NumberField v-model="first" class="place" label="From measurement" />
        <NumberField v-model="last" class="place" label="To measurement" />
        <NButton
          v-for="format in ['wav', 'csv'] as const"
          :key="format"
          class="low"
          size="small"
          :disabled="busy || !hasRange"
          @click="saveWaveforms(format)"
          >{{ format.toUpperCase() }} files…</NButton
        >
      </div>
    </section>
    <section class="stack">
      <h2>Models</h2>
      <p class="muted">
        {{
          targets.length > 0
            ? 'For a programmer: an ONNX file and a description of its inputs, in one zip file.'
            : 'There is no trained model to export yet.'
        }}
      </p>
      <div v-if="targets.length > 0" class="row">
        <NButton
          v-for="target in targets"
          :key="target"
          size="small"
          :disabled="busy"
          @click="saveModel(target)"
          >{{ capitalised(target) }} model</NButton
        >
      </div>
    </section>
    <JobProgress v-if="busy || job" :job />
    <p class="outcome" role="status">{{ outcome }}</p>
    <PathPicker v-if="picker.what" :what="picker.what" @done="picker.done" />
  </DialogBox>
</template>

<style scoped>
section {
  gap: 6px;
  padding-block: 10px;
  border-top: 1px solid var(--line);
}
.place {
  width: 130px;
}
.low {
  margin-top: 22px;
}
.outcome {
  font-weight: 600;
  overflow-wrap: anywhere;
}
</style>
