<script setup lang="ts">
import { EVENT_KINDS } from '../../src-main/api/constants.ts'
import PanelBox from '../components/PanelBox.vue'
import PhotographStrip from '../photographs/PhotographStrip.vue'
import { shortDay } from '../wording.ts'
import type { Evidence, Exception } from './types.ts'

/** What the engine says, then the slot, then what people have said. */
defineProps<{ exception: Exception; evidence: Evidence }>()
</script>

<template>
  <PanelBox title="Why">
    <ul class="stack small lines">
      <li v-if="exception.kind === 'sensor'" class="muted">Of the readings that could be used:</li>
      <li v-for="reason in evidence.verdict.reasons" :key="reason">{{ reason }}</li>
      <li v-if="evidence.verdict.disagreement" class="caution">
        {{ evidence.verdict.disagreement }}
      </li>
      <li v-for="caution in evidence.verdict.cautions" :key="caution" class="caution">
        {{ caution }}
      </li>
    </ul>
  </PanelBox>
  <slot />
  <PanelBox title="Notes and photographs">
    <ul class="stack small lines">
      <li v-if="exception.case?.diagnosis">
        <span class="muted">Your diagnosis:</span> {{ exception.case.diagnosis }}
      </li>
      <li v-for="{ id, kind, time, note } in evidence.notes" :key="id">
        <span class="muted">{{ EVENT_KINDS[kind] }}, {{ shortDay(time) }}:</span> {{ note }}
      </li>
      <li v-if="evidence.notes.length === 0" class="muted">No notes from a route or a job.</li>
    </ul>
    <PhotographStrip :asset-id="exception.assetId" />
  </PanelBox>
</template>

<style scoped>
.lines {
  gap: 4px;
}
</style>
