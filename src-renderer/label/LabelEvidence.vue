<script setup lang="ts">
import { className, LEVEL_COLOURS, percent } from '../../src-main/api/constants.ts'
import type { Measurement } from '../api/types.ts'
import LevelName from '../components/LevelName.vue'
import { shortMoment } from '../wording.ts'

type Entry = Measurement['history'][number]

defineProps<{ memberships: number[] | null; history: Entry[] }>()

const ORIGINS: Record<Entry['origin'], string> = {
  clustering: 'Clustering',
  boundary: 'A moved boundary',
  import: 'The import',
  engineer: 'You',
}

function told({ origin, field, value }: Entry): string {
  if (field === 'excluded') return `You ${value ? 'excluded' : 'included'} it`
  return `${ORIGINS[origin]} ${value === null ? `took its ${field} back` : `set ${className(value)}`}`
}
</script>

<template>
  <div class="halves">
    <div>
      <h3>Membership of each level</h3>
      <p v-if="!memberships" class="muted">It has not been clustered.</p>
      <p v-for="(share, level) in memberships" :key="level" class="membership">
        <LevelName :level />
        <span class="bar" :style="{ width: percent(share), background: LEVEL_COLOURS[level] }" />
        <span class="number">{{ percent(share) }}</span>
      </p>
    </div>
    <div>
      <h3>Label history</h3>
      <p v-if="history.length === 0" class="muted">It has never been labelled.</p>
      <p v-for="(entry, at) in history" :key="at" :class="{ muted: entry.undone }">
        <span class="muted">{{ shortMoment(entry.time) }}</span>
        {{ told(entry) }}{{ entry.undone ? ' (undone)' : '' }}
      </p>
    </div>
  </div>
</template>

<style scoped>
.halves {
  gap: 28px;
  padding: 0 8px;
}
h3 {
  margin-bottom: 3px;
}
.membership {
  display: grid;
  grid-template-columns: 90px 1fr 50px;
  align-items: center;
}
.bar {
  height: 6px;
  border-radius: 3px;
}
</style>
