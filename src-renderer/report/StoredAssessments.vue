<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { AnswerSheet } from '../../src-main/api/assessments.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import WaitingNote from '../components/WaitingNote.vue'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { useSheet } from '../trend/sheet.ts'
import { counted } from '../wording.ts'
import AssessedHistory from './AssessedHistory.vue'

const { asset } = defineProps<{ asset: Asset }>()
const [jobs, plant] = [useJobs(), usePlant()]

const { sheet: view, loading } = useSheet(() => asset)
const answers = useLatest(
  () => view.value && { assetId: asset.id },
  async (request) => {
    const { sheet, current } = await api.assessments.sheet(request)
    return { ...(JSON.parse(sheet) as AnswerSheet), current }
  },
  // A long history's answers are stored with its sheet, so they are asked for again after it.
  () => [view.value, asset],
)
const waiting = computed(() =>
  answers.answer!.current ? asset.measurements - answers.answer!.id.length : 0,
)
</script>

<template>
  <WaitingNote v-if="!view || loading.failure" :of="loading" />
  <WaitingNote v-else-if="!answers.answer" :of="answers" />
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
    <AssessedHistory v-if="answers.answer.id.length > 0" :asset :view :answers="answers.answer" />
  </div>
</template>
