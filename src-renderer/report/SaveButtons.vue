<script setup lang="ts">
import { NButton } from 'naive-ui'
import { reactive, ref } from 'vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { download, fromBase64 } from './download.ts'
import ExportDialog from './ExportDialog.vue'

const { asset } = defineProps<{ asset: Asset }>()
const [jobs, plant] = [useJobs(), usePlant()]
const busy = reactive({ pdf: false, csv: false })
const exporting = ref(false)

const FORMATS = {
  pdf: {
    type: 'application/pdf',
    make: async (assetId: number) => fromBase64((await api.reports.pdf({ assetId })).pdf),
  },
  csv: {
    type: 'text/csv',
    make: async (assetId: number) => (await api.downloads.csv({ assetId })).csv,
  },
}

async function save(format: keyof typeof FORMATS) {
  const { type, make } = FORMATS[format]
  busy[format] = true
  const content = await jobs.run(async () => make(asset.id))
  busy[format] = false
  if (content) download(`${asset.name}.${format}`, content, type)
  // Making a PDF assesses what is new, which may change the verdict.
  await plant.refreshAsset(asset.id)
}
</script>

<template>
  <div class="row">
    <NButton :loading="busy.csv" @click="save('csv')">Export CSV</NButton>
    <NButton @click="exporting = true">Export more…</NButton>
    <NButton type="primary" :loading="busy.pdf" @click="save('pdf')">Save PDF</NButton>
    <ExportDialog v-if="exporting" :asset @close="exporting = false" />
  </div>
</template>
