<script setup lang="ts">
import { computed } from 'vue'
import { EVENT_KINDS, figure, indicatorFacts } from '../../src-main/api/constants.ts'
import type { ListedAsset } from '../api/types.ts'
import { extremes } from '../charts/scale.ts'

const [WIDTH, HEIGHT] = [80, 30]

const { trend } = defineProps<{ trend: NonNullable<ListedAsset['trend']>; colour?: string }>()
const latest = computed(() => trend.points.at(-1)![1])

const line = computed(() => {
  const [least, most] = extremes(trend.points.map(([, value]) => value))
  // A least range, so that a steady machine's scatter does not look like a trend.
  const [low, high] =
    indicatorFacts(trend.indicator).range === 'heat'
      ? [least - 8, Math.max(most, least + 16)]
      : [0, Math.max(most, 3 * least) || 1]
  return trend.points.map(([x, y]) => [WIDTH * x, (HEIGHT * (high - y)) / (high - low)])
})
</script>

<template>
  <div class="trend small muted" :title="trend.title">
    <svg
      :width="WIDTH"
      :height="HEIGHT"
      role="img"
      :aria-label="`${trend.title}, now ${latest} ${trend.unit}`"
    >
      <line
        v-for="({ kind, x }, at) in trend.events"
        :key="at"
        :class="kind"
        :x1="WIDTH * x"
        :x2="WIDTH * x"
        :y2="HEIGHT"
      >
        <title>{{ EVENT_KINDS[kind] }}</title>
      </line>
      <polyline :points="line.join(' ')" :stroke="colour ?? 'currentColor'" />
      <circle
        :cx="line.at(-1)![0]"
        :cy="line.at(-1)![1]"
        r="2.2"
        :fill="colour ?? 'currentColor'"
      />
    </svg>
    <div>
      <p class="value">{{ figure(latest) }} {{ trend.unit }}</p>
      <p class="indicator clipped">{{ indicatorFacts(trend.indicator).title }}</p>
    </div>
  </div>
</template>

<style scoped>
.trend {
  display: flex;
  align-items: center;
  gap: 8px;
  font-variant-numeric: tabular-nums;
}
.value {
  color: var(--ink);
  white-space: nowrap;
}
.indicator {
  max-width: 84px;
  font-size: 11px;
}
svg {
  flex: none;
  overflow: visible;
}
polyline {
  fill: none;
  stroke-width: 1.4;
  stroke-linejoin: round;
}
line {
  stroke: var(--second);
  stroke-dasharray: 2 2;
}
line.repair {
  stroke: var(--ink);
  stroke-dasharray: none;
}
</style>
