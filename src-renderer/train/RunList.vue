<script setup lang="ts">
import { percent, UNSCORED, whyUnscored, whyUnscoredOn } from '../../src-main/api/constants.ts'
import type { Run } from '../api/types.ts'
import PanelBox from '../components/PanelBox.vue'
import { capitalised, METHOD_NAMES, shortMoment } from '../wording.ts'
import InUseTag from './InUseTag.vue'

defineProps<{ runs: Run[]; shownId: number | null }>()
defineEmits<{ show: [id: number] }>()

function summary({ outcome, models, status, message }: Run): string {
  if (!outcome) return [capitalised(status), message].filter(Boolean).join(': ')
  const method = models.find(({ active }) => active)?.method ?? outcome.method
  const { accuracy, macroF1 } = outcome.results.find((result) => result.method === method)!
  const own = outcome.machines?.find((machine) => machine.own)
  if (!own) {
    const scores = `${percent(accuracy)} accuracy, F1 ${percent(macroF1)}`
    return `${METHOD_NAMES[method]}, ${whyUnscored(outcome) ? UNSCORED : scores}`
  }
  const score = whyUnscoredOn(own) ?? `${percent(own.accuracy![method]!)} accuracy`
  return `${METHOD_NAMES[method]}, shared, ${score} on this machine`
}
</script>

<template>
  <PanelBox title="Past runs">
    <ul class="past">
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
          <span class="small muted">{{ capitalised(run.settings.join(' · ')) }}</span>
          <span v-if="run.labelsChanged" class="small caution">Labels changed since</span>
        </button>
      </li>
    </ul>
  </PanelBox>
</template>

<style scoped>
.entry > .small {
  display: block;
}
</style>
