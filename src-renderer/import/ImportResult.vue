<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { withoutFlags } from '../api/client.ts'
import type { ImportSummary } from '../api/types.ts'
import FigureTiles from '../components/FigureTiles.vue'
import PanelBox from '../components/PanelBox.vue'
import { go } from '../shell/route.ts'
import RejectedFiles from '../sources/RejectedFiles.vue'
import { hasModel, usePlant } from '../stores/plant.ts'
import { counted, rejectedCount } from '../wording.ts'

const { summary } = defineProps<{ summary: ImportSummary }>()
defineEmits<{
  back: []
  afresh: []
  undo: [importId: number]
  undoWhole: [importId: number]
  correct: [importId: number]
  correctStored: []
}>()

const plant = usePlant()
const asset = computed(() => plant.find(summary.assetId))
const hasWaveforms = computed(() =>
  asset.value?.sensorKinds.some((kind) => kind === 'vibration' || kind === 'sound'),
)
const hasFrames = computed(() => asset.value?.sensorKinds.includes('thermal'))
const isPlant = computed(() => summary.assetIds.length > 1)
const title = computed(() => {
  if (summary.imported === 0 && summary.corrected > 0)
    return `Corrected ${counted(summary.corrected, 'file')}`
  if (summary.imported === 0) return 'Nothing new was stored'
  return `Imported into ${asset.value?.name ?? counted(summary.assetIds.length, 'asset')}`
})
const figures = computed(() => ({
  Stored: counted(summary.imported, 'measurement'),
  'Already stored': counted(summary.duplicates, 'measurement'),
  Skipped: counted(summary.skipped.length, 'file'),
  Rejected: rejectedCount(summary.rejected),
}))
</script>

<template>
  <PanelBox :title>
    <FigureTiles :figures />
    <p v-for="note in summary.notes" :key="note">{{ withoutFlags(note) }}</p>
    <div v-if="summary.differing > 0" class="row">
      <NButton size="small" @click="$emit('correctStored')">Correct what is stored</NButton>
    </div>
    <p v-if="summary.importIds.length > 1" class="muted">
      Each asset’s part is listed under Past imports, and can be corrected or undone there.
    </p>
    <RejectedFiles :rejected="summary.rejected" />
    <details v-if="summary.skipped.length > 0">
      <summary>Skipped files, which only accompany the others</summary>
      <div class="stack"><RejectedFiles :rejected="summary.skipped" skipped /></div>
    </details>
  </PanelBox>
  <div class="row">
    <template v-if="isPlant">
      <NButton type="primary" @click="go('review')">Review the exceptions</NButton>
      <NButton @click="go('plant')">See the overview</NButton>
    </template>
    <template v-else-if="asset">
      <NButton type="primary" @click="go('status', asset.id)">See the verdict</NButton>
      <NButton v-if="hasWaveforms && !hasModel(asset)" @click="go('label', asset.id)"
        >Label the measurements</NButton
      >
      <NButton v-else-if="hasFrames" @click="go('thermal', asset.id)">See the frames</NButton>
    </template>
    <NButton v-if="summary.rejected.length + summary.notes.length > 0" @click="$emit('back')"
      >Change the settings</NButton
    >
    <NButton @click="$emit('afresh')">Import other files</NButton>
    <NButton
      v-if="isPlant && summary.importIds.length > 0"
      class="pushed"
      @click="$emit('undoWhole', summary.importIds[0])"
      >Undo the whole import…</NButton
    >
    <template v-if="summary.importId"
      ><NButton class="pushed" @click="$emit('correct', summary.importId)"
        >Correct this import…</NButton
      >
      <NButton @click="$emit('undo', summary.importId)">Undo this import…</NButton></template
    >
  </div>
</template>
