<script setup lang="ts">
import { computed } from 'vue'
import { EVENT_KINDS, type EventKind } from '../../src-main/api/constants.ts'
import PlotMarks from '../charts/PlotMarks.vue'
import type { Scale, Span } from '../charts/scale.ts'

/** Maintenance events, for the slot of any plot through time. */
const { events } = defineProps<{
  events: { kind: EventKind; x: number }[]
  shown: Span
  scale: Scale
}>()

// Repairs come first, so that theirs are the labels that find room.
const marks = computed(() =>
  events
    .toSorted((a, b) => Number(b.kind === 'repair') - Number(a.kind === 'repair'))
    .map(({ kind, x }) => ({
      x,
      label: EVENT_KINDS[kind],
      kind: kind === 'repair' ? ('cursor' as const) : ('expected' as const),
    })),
)
</script>

<template>
  <PlotMarks
    v-if="marks.length > 0"
    aria-label="Maintenance events"
    :marks
    :shown
    :to-pixel="scale.toPixel"
  />
</template>
