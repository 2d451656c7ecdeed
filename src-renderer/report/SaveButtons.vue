<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive, ref } from 'vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { download } from './download.ts'
import ExportDialog from './ExportDialog.vue'
import ReportDialog from './ReportDialog.vue'
import { useReports } from './use-reports.ts'

const { asset } = defineProps<{ asset: Asset }>()
const [jobs, plant, reports] = [useJobs(), usePlant(), useReports()]
const busy = reactive({ pdf: false, csv: false })
const exporting = ref(false)
const composing = defineModel<boolean>('composing', { required: true })

/** So that nothing chosen earlier goes into a report unawares. */
const drafted = computed(() => {
  const { from, to, comments, recommendations } = reports.draftOf(asset)
  const parts = [(from || to) && 'period', (comments || recommendations) && 'text']
  return parts.filter(Boolean).join(' and ')
})

async function saveCsv() {
  busy.csv = true
  const table = await jobs.run(() => api.downloads.csv({ assetId: asset.id }))
  busy.csv = false
  if (table) download(`${asset.name}.csv`, table.csv, 'text/csv')
}

async function savePdf() {
  busy.pdf = true
  await reports.save(asset)
  busy.pdf = false
  await refresh()
}

/** Making a PDF assesses what is new, which may change the verdict. */
const refresh = () => plant.refreshAsset(asset.id)

function closePreview() {
  composing.value = false
  return refresh()
}
</script>

<template>
  <div class="buttons">
    <NButton @click="composing = true">Preview and comment…</NButton>
    <NButton type="primary" :loading="busy.pdf" @click="savePdf">Save PDF</NButton>
    <NButton :loading="busy.csv" @click="saveCsv">Export CSV</NButton>
    <NButton @click="exporting = true">Export more…</NButton>
    <p v-if="drafted" class="small muted">The PDF takes your {{ drafted }} from the preview.</p>
    <ReportDialog v-if="composing" :subject="asset" @close="closePreview" />
    <ExportDialog v-if="exporting" :asset @close="exporting = false" />
  </div>
</template>

<style scoped>
.buttons {
  display: grid;
  grid-template-columns: auto auto;
  gap: 6px 8px;
}
p {
  grid-column: 1 / -1;
}
</style>
