<script setup lang="ts">
import { computed } from 'vue'
import { LEVEL_COLOURS, LEVEL_SYMBOLS } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'
import { SHAPES } from '../charts/shapes.ts'
import { capitalised } from '../wording.ts'
import { sensorsBesides, sensorsNamed, worstOf } from './machine-sensors.ts'
import { arrange, FIGURES, FLOOR, HEIGHT, SHAFT_Y, WIDTH } from './machine-shapes.ts'
import type { Part } from './machine-train.ts'
import SensorChips from './SensorChips.vue'

const { asset, parts } = defineProps<{ asset: Asset; parts: Part[]; chosenId: number | null }>()
defineEmits<{ choose: [name: string] }>()

const train = computed(() => arrange(parts))

/** Each has a column under the drawing, as wide as its share of the sensors. */
const housings = computed(() => {
  const all = train.value.housings
    .map((housing) => ({ ...housing, sensors: sensorsNamed(asset, housing.sensors) }))
    .filter(({ sensors }) => sensors.length > 0)
  const shares = all.map(({ sensors }) => Math.max(2, Math.min(3, sensors.length)))
  const total = shares.reduce((sum, share) => sum + share, 0)
  let before = 0
  return all.map((housing, at) => ({
    ...housing,
    share: shares[at],
    columnX: (WIDTH * ((before += shares[at]) - shares[at] / 2)) / total,
    worst: worstOf(housing.sensors, 1)[0],
  }))
})
const columns = computed(() => housings.value.map(({ share }) => `minmax(0, ${share}fr)`).join(' '))

const unplaced = computed(() =>
  sensorsBesides(
    asset,
    train.value.housings.flatMap(({ sensors }) => sensors),
  ),
)
</script>

<template>
  <section aria-label="Machine">
    <h2>Machine</h2>
    <div class="sheet">
      <svg
        :viewBox="`0 0 ${WIDTH} ${HEIGHT}`"
        role="img"
        :aria-label="capitalised(parts.map(({ kind }) => kind).join(', '))"
      >
        <g :transform="`translate(${train.left} ${SHAFT_Y}) scale(${train.scale})`">
          <rect class="steel" x="20" y="-3" :width="train.length - 40" height="6" />
          <rect class="steel" x="-10" :y="FLOOR" :width="train.length + 20" height="3" />
          <g
            v-for="({ kind }, at) in parts"
            :key="at"
            :transform="`translate(${train.starts[at]})`"
          >
            <title>{{ capitalised(kind) }}</title>
            <path v-for="d in FIGURES[kind].body" :key="d" class="body" :d />
            <path class="detail" :d="FIGURES[kind].detail" />
          </g>
        </g>
        <g v-for="({ title, x, columnX, worst }, at) in housings" :key="at">
          <title>{{ capitalised(title) }}</title>
          <path class="leader" :d="`M${x} ${SHAFT_Y}V${HEIGHT - 14}L${columnX} ${HEIGHT - 7}v7`" />
          <g
            :class="{ pressable: worst.id !== null }"
            :transform="`translate(${x} ${SHAFT_Y})`"
            @click="worst.id === null || $emit('choose', worst.name)"
          >
            <circle class="seat" r="10.5" />
            <path
              class="mark"
              :d="SHAPES[LEVEL_SYMBOLS[worst.level ?? 0]]"
              :style="worst.level !== null && { fill: LEVEL_COLOURS[worst.level], stroke: 'none' }"
              transform="scale(1.2) translate(-5 -5)"
            />
          </g>
        </g>
      </svg>
      <div class="housings" :style="{ gridTemplateColumns: columns }">
        <SensorChips
          v-for="({ title, sensors }, at) in housings"
          :key="at"
          :aria-label="capitalised(title)"
          :sensors
          :chosen-id
          @choose="$emit('choose', $event)"
        />
      </div>
    </div>
    <div v-if="unplaced.length > 0" class="unplaced">
      <span class="small muted" title="Give each one a component in the set-up.">Not placed</span>
      <SensorChips
        aria-label="Not placed"
        :sensors="unplaced"
        :chosen-id
        @choose="$emit('choose', $event)"
      />
    </div>
  </section>
</template>

<style scoped>
section {
  position: relative;
  padding: 6px 12px 8px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
h2 {
  position: absolute;
  top: 8px;
  left: 14px;
}
.sheet {
  max-width: 1100px;
  margin: auto;
}
svg {
  display: block;
  stroke-linejoin: round;
}
.steel {
  fill: var(--edge);
}
.body {
  fill: var(--raised);
  stroke: var(--muted);
  stroke-width: 1.2;
}
.detail {
  fill: none;
  stroke: var(--edge);
  stroke-width: 1.2;
}
.leader {
  fill: none;
  stroke: var(--muted);
  stroke-width: 0.8;
}
.seat {
  fill: var(--panel);
  stroke: var(--muted);
}
.mark {
  fill: none;
  stroke: var(--muted);
}
.pressable {
  cursor: pointer;
}
.housings {
  display: grid;
}
.unplaced {
  display: flex;
  align-items: baseline;
  gap: 10px;
  margin-top: 6px;
  padding-top: 6px;
  border-top: 1px solid var(--line);
  white-space: nowrap;
}
.unplaced .chips {
  justify-content: start;
}
.unplaced :deep(.start) {
  width: auto;
}
</style>
