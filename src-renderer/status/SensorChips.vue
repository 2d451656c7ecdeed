<script setup lang="ts">
import { computed } from 'vue'
import { LEVEL_COLOURS } from '../../src-main/api/constants.ts'
import LevelName from '../components/LevelName.vue'
import { sharedStart, worstOf, type ShownSensor } from './machine-sensors.ts'

/** The table below has the rest. */
const MOST = 9

const { sensors } = defineProps<{ sensors: ShownSensor[]; chosenId: number | null }>()
defineEmits<{ choose: [name: string] }>()

/** Said once, so that what tells long names apart is not cut off. */
const start = computed(() => sharedStart(sensors.map(({ name }) => name)))
</script>

<template>
  <div class="chips" role="group">
    <p v-if="start" class="start clipped muted" aria-hidden="true">{{ start }}</p>
    <button
      v-for="{ name, id, level, hasFailed } in worstOf(sensors, MOST)"
      :key="name"
      :disabled="id === null"
      :aria-pressed="id !== null && id === chosenId"
      :style="{ '--level': level ? LEVEL_COLOURS[level] : undefined }"
      :title="name"
      @click="$emit('choose', name)"
    >
      <strong class="clipped"
        ><span class="unseen">{{ start }}</span
        >{{ name.slice(start.length) }}</strong
      >
      <span v-if="id === null">Not read</span>
      <span v-else-if="hasFailed && !level" class="caution">Failed</span>
      <LevelName v-else :level :size="8" />
    </button>
    <span v-if="sensors.length > MOST" class="muted">and {{ sensors.length - MOST }} more</span>
  </div>
</template>

<style scoped>
.chips {
  display: flex;
  flex-wrap: wrap;
  align-content: start;
  align-items: center;
  justify-content: center;
  gap: 3px;
  min-width: 0;
  padding: 0 2px;
  font-size: 11.5px;
}
.start {
  width: 100%;
  line-height: 14px;
  text-align: center;
}
button {
  position: relative;
  display: flex;
  gap: 5px;
  max-width: min(100%, 240px);
  padding: 1px 5px;
  border: 1px solid var(--level, var(--line));
  border-radius: 4px;
  background: color-mix(in srgb, var(--level, var(--panel)) 18%, var(--panel));
  color: inherit;
  font: inherit;
  white-space: nowrap;
  cursor: pointer;
}
button:hover:enabled {
  border-color: var(--accent);
}
button[aria-pressed='true'] {
  border-color: var(--accent);
  box-shadow: 0 0 0 1px var(--accent);
}
button:disabled {
  border-style: dashed;
  border-color: var(--edge);
  color: var(--muted);
  cursor: default;
}
</style>
