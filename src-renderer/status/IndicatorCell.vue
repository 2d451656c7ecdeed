<script setup lang="ts">
import { computed } from 'vue'
import { figure, indicatorFacts } from '../../src-main/api/constants.ts'
import ShapeMark from '../components/ShapeMark.vue'
import { lookOfLevel } from '../trend/trend-option.ts'
import { shortName, type Cell } from './sensor-table.ts'

/** `named`, in a column that holds several indicators. */
const { cell, sensor } = defineProps<{ cell: Cell; sensor: string; named?: boolean }>()
const look = computed(() => lookOfLevel(cell.level))
const title = computed(() => indicatorFacts(cell.indicator).title)
// Leading zeros take the room of a third digit.
const shown = computed(() => figure(cell.value, Math.abs(cell.value) < 0.1 ? 2 : 3))
const told = computed(
  () =>
    `${title.value} at ${sensor}: ${figure(cell.value)} ${cell.unit}, ${look.value.name}` +
    (cell.edited ? ', by your limits' : ''),
)
</script>

<template>
  <button
    :class="{ raised: cell.level }"
    :style="{ '--level': look.colour ?? undefined }"
    :aria-label="told"
    :title="told"
  >
    <ShapeMark
      :shape="look.shape"
      :colour="look.colour ?? 'none'"
      :outline="look.colour ? undefined : 'var(--muted)'"
      :size="8"
    /><span :class="{ edited: cell.edited }">{{ shown }}</span>
    <span class="unit">{{ cell.unit }}</span>
    <span v-if="named" class="unit name">{{ shortName(cell.indicator) }}</span>
  </button>
</template>

<style scoped>
button {
  display: flex;
  align-items: baseline;
  width: 100%;
  padding: 0 var(--room);
  border: 0;
  border-radius: 3px;
  background: none;
  color: inherit;
  font: inherit;
  cursor: pointer;
  outline-offset: -2px;
}
.raised {
  background: color-mix(in srgb, var(--level) 22%, transparent);
  font-weight: 600;
}
button:hover {
  box-shadow: inset 0 0 0 1px var(--edge);
}
button[aria-pressed='true'] {
  box-shadow: inset 0 0 0 1.5px var(--accent);
}
.unit {
  margin-left: 3px;
  color: var(--muted);
  font-size: 10.5px;
  font-weight: 400;
  line-height: 1;
}
.raised .unit {
  color: inherit;
}
.name {
  margin-left: auto;
  padding-left: 6px;
}
.edited {
  text-decoration: underline dotted;
  text-underline-offset: 3px;
}
</style>
