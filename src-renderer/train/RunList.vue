<script setup lang="ts">
import { percent } from '../../src-main/api/constants.ts'
import type { Run } from '../api/types.ts'
import PanelBox from '../components/PanelBox.vue'
import { capitalised, METHOD_NAMES, shortMoment } from '../wording.ts'
import InUseTag from './InUseTag.vue'

defineProps<{ runs: Run[]; shownId: number | null }>()
defineEmits<{ show: [id: number] }>()

function summary({ outcome, models, status, message }: Run): string {
  if (!outcome) return [capitalised(status), message].filter(Boolean).join(': ')
  const method = models.find(({ active }) => active)?.method ?? outcome.method
  const { accuracy } = outcome.results.find((result) => result.method === method)!
  return `${METHOD_NAMES[method]}, ${percent(accuracy)} accuracy`
}
</script>

<template>
  <PanelBox title="Past runs">
    <ul>
      <li v-for="run in runs" :key="run.id">
        <button class="entry" :aria-current="run.id === shownId" @click="$emit('show', run.id)">
          <span class="row">
            <strong>{{ capitalised(run.target) }}</strong>
            <span class="small muted">{{ shortMoment(run.startedAt) }}</span>
            <InUseTag v-if="run.models.some(({ active }) => active)" class="pushed" />
          </span>
          <span class="small" :class="run.status === 'failed' ? 'caution' : 'muted'">{{
            summary(run)
          }}</span>
        </button>
      </li>
    </ul>
  </PanelBox>
</template>

<style scoped>
ul {
  max-height: 320px;
  margin: 0 -8px;
  overflow-y: auto;
  overflow-wrap: anywhere;
}
</style>
