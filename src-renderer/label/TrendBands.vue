<script setup lang="ts">
import { computed } from 'vue'
import { ascending, type Scale, type Span } from '../charts/scale.ts'
import { conditionRuns } from './condition-runs.ts'
import { useLabelling } from './use-labelling.ts'

/** More strips than this would be too thin to read. */
const MOST_RUNS = 200

const { scale } = defineProps<{ scale: Scale }>()
const labelling = useLabelling()

const runs = computed(() => conditionRuns(labelling.view.points).slice(-MOST_RUNS))
const baselines = computed(() => {
  const { baselines = [], method } = labelling.view.clustering ?? {}
  return (method === 'plain' ? [] : baselines)
    .map(({ fromId, toId }) => ascending(labelling.placeOf(fromId), labelling.placeOf(toId)))
    .filter(([from]) => from >= 0)
})

/** From the first point to the last, and a few pixels beyond each. */
function across(places: Span) {
  const [from, to] = places.map((at) => scale.toPixel(labelling.view.points[at].x))
  const left = Math.max(0, from - 4)
  return { left: `${left}px`, width: `${to + 4 - left}px`, display: to < 0 ? 'none' : undefined }
}
</script>

<template>
  <div class="bands">
    <template v-for="baseline in baselines" :key="baseline[0]"
      ><div class="band baseline" :style="across(baseline)" />
      <div class="caption" :style="across(baseline)">Baseline</div></template
    >
    <div
      v-if="labelling.selected.length > 1"
      class="band selection"
      :style="across(labelling.selection!)"
    />
    <div
      v-for="{ condition, from, to } in runs"
      :key="from"
      class="condition clipped"
      :style="across([from, to])"
      :title="condition"
    >
      {{ condition }}
    </div>
  </div>
</template>

<style scoped>
.bands {
  position: absolute;
  inset: 0;
  overflow-x: clip;
}
.band,
.caption,
.condition {
  position: absolute;
  font-size: 11px;
}
/* Behind the points, whose colours must stay true. */
.band {
  z-index: -1;
  inset-block: 0;
}
.baseline {
  background: color-mix(in srgb, var(--muted) 14%, transparent);
}
.caption {
  top: 15px;
  color: var(--muted);
  text-indent: 4px;
  white-space: nowrap;
}
.selection {
  border-inline: 1px solid var(--accent);
  background: color-mix(in srgb, var(--accent) 14%, transparent);
}
.condition {
  top: -12px;
  border-bottom: 2px solid var(--second);
  color: var(--second);
  text-align: center;
  pointer-events: auto;
}
</style>
