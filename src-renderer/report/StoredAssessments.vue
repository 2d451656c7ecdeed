<script setup lang="ts">
import { NButton, NSpin } from 'naive-ui'
import { computed } from 'vue'
import type { AnswerSheet } from '../../src-main/api/assessments.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useAnswer } from '../api/use-answer.ts'
import EmptyNote from '../components/EmptyNote.vue'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { useSheet } from '../trend/sheet.ts'
import { counted } from '../wording.ts'
import AssessedHistory from './AssessedHistory.vue'

const { asset } = defineProps<{ asset: Asset }>()
const [jobs, plant] = [useJobs(), usePlant()]

const view = useSheet(() => asset)
const answers = useAnswer(async () => {
  // A long history's answers are stored with its sheet, so they are asked for again after it.
  if (!view.value) return null
  const { sheet, current } = await api.assessments.sheet({ assetId: asset.id })
  return { ...(JSON.parse(sheet) as AnswerSheet), current }
})
const waiting = computed(() =>
  answers.value!.current ? asset.measurements - answers.value!.id.length : 0,
)
</script>

<template>
  <EmptyNote v-if="!view || !answers"><NSpin /></EmptyNote>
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
    <AssessedHistory v-if="answers.id.length > 0" :asset-id="asset.id" :view :answers />
  </div>
</template>
