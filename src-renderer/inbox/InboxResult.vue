<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { withoutFlags } from '../api/client.ts'
import FigureTiles from '../components/FigureTiles.vue'
import PanelBox from '../components/PanelBox.vue'
import { go } from '../shell/route.ts'
import RejectedFiles from '../sources/RejectedFiles.vue'
import { counted, rejectedCount } from '../wording.ts'
import type { InboxSummary } from './use-inbox.ts'

const { summary } = defineProps<{ summary: InboxSummary }>()
defineEmits<{ back: []; afresh: []; undo: [importId: number] }>()

const title = computed(() =>
  summary.imported > 0
    ? `Imported into ${counted(summary.importIds.length, 'asset')}`
    : 'Nothing new was stored',
)
const figures = computed(() => ({
  Stored: counted(summary.imported, 'measurement'),
  'Already stored': counted(summary.duplicates, 'file'),
  'Still in question': counted(summary.waiting, 'file'),
  Rejected: rejectedCount(summary.rejected),
}))
</script>

<template>
  <PanelBox :title>
    <FigureTiles :figures />
    <div class="row">
      <NButton type="primary" @click="go('review')">Review the exceptions</NButton>
      <NButton v-if="summary.waiting + summary.rejected.length > 0" @click="$emit('back')"
        >Sort the rest</NButton
      >
      <NButton @click="$emit('afresh')">Take in other files</NButton>
      <NButton
        v-if="summary.importIds.length > 0"
        class="pushed"
        @click="$emit('undo', summary.importIds[0])"
        >Undo the whole import…</NButton
      >
    </div>
    <p v-for="note in summary.notes" :key="note">{{ withoutFlags(note) }}</p>
    <RejectedFiles :rejected="summary.rejected" />
  </PanelBox>
</template>
