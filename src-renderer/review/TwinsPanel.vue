<script setup lang="ts">
import { computed } from 'vue'
import { figure, indicatorFacts, type Indicator } from '../../src-main/api/constants.ts'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'
import { shortDay } from '../wording.ts'
import { samePoint } from './plots.ts'
import type { Evidence, Point } from './types.ts'

const { evidence, point, indicator } = defineProps<{
  evidence: Evidence
  point: Point
  indicator: Indicator
}>()
/** The twin whose spectrum is on show. */
const chosenId = defineModel<number | null>({ required: true })

const rows = computed(() =>
  evidence.twins.map((twin) => {
    const own = samePoint(twin, point)
    const cell = own?.indicators.find((one) => one.indicator === indicator)
    return { id: twin.id, name: twin.name, own, cell }
  }),
)
</script>

<template>
  <PanelBox title="Twins">
    <template v-if="rows.length > 0" #header>
      <span class="small muted">{{ indicatorFacts(indicator).title }} at {{ point.name }}</span>
    </template>
    <p v-if="rows.length === 0" class="small muted">It has none. Name its twins in the Register.</p>
    <ul v-else class="small">
      <li v-for="{ id, name, own, cell } in rows" :key="id">
        <button
          class="entry"
          :disabled="!own"
          :aria-current="id === chosenId"
          :title="own?.time ? `${name}, read on ${shortDay(own.time)}` : name"
          @click="chosenId = id === chosenId ? null : id"
        >
          <span class="name">{{ name }}</span>
          <span v-if="own?.problem" class="caution pushed number">Failed sensor</span>
          <template v-else-if="cell">
            <span class="number pushed">{{ figure(cell.value) }} {{ cell.unit }}</span>
            <LevelName :level="cell.level" :size="9" />
          </template>
          <span v-else class="muted pushed number">No such reading</span>
        </button>
      </li>
      <li class="muted">
        <template v-if="evidence.twinCount > rows.length"
          >These are {{ rows.length }} of {{ evidence.twinCount }}.
        </template>
        <template v-if="point.kind !== 'thermal'"
          >Choose one, or press T, to compare spectra.</template
        >
      </li>
    </ul>
  </PanelBox>
</template>

<style scoped>
.entry {
  display: flex;
  gap: 8px;
  width: calc(100% + 12px);
  margin-inline: -6px;
  padding: 2px 6px;
}
/* Twins' names differ at the end, so they wrap. */
.name {
  min-width: 0;
  overflow-wrap: anywhere;
  white-space: normal;
}
.number {
  white-space: nowrap;
}
</style>
