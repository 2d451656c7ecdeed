<script setup lang="ts">
import { NButton, NSpin } from 'naive-ui'
import { computed } from 'vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useAnswer } from '../api/use-answer.ts'
import EmptyNote from '../components/EmptyNote.vue'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { counted } from '../wording.ts'
import AssessedHistory from './AssessedHistory.vue'

const { asset } = defineProps<{ asset: Asset }>()
const [jobs, plant] = [useJobs(), usePlant()]

const stored = useAnswer(async () => {
  const input = { assetId: asset.id }
  const [view, assessments] = await Promise.all([
    api.labels.view(input),
    api.assessments.list(input),
  ])
  return { view, assessments }
})
const waiting = computed(() => stored.value!.view.points.length - stored.value!.assessments.length)
</script>

<template>
  <EmptyNote v-if="!stored"><NSpin /></EmptyNote>
  <div v-else class="stack">
    <p v-if="waiting > 0" class="row">
      <span class="caution">{{ counted(waiting, 'measurement') }} not assessed yet.</span>
      <NButton
        size="small"
        type="primary"
        :loading="!!jobs.find('assessStored', asset.id)"
        @click="plant.reassess(asset.id)"
        >Assess now</NButton
      >
    </p>
    <AssessedHistory v-if="stored.assessments.length > 0" v-bind="stored" />
  </div>
</template>
