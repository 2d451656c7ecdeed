<script setup lang="ts">
import { computed } from 'vue'
import { percent } from '../../src-main/api/constants.ts'
import { extremes } from '../charts/scale.ts'
import { counted, duration } from '../wording.ts'
import type { Experiment, Variant } from './types.ts'

const { variants } = defineProps<{
  variants: Variant[]
  compare: Experiment['options']['compare']
}>()

/** Where the folds' scale starts, in per cent: a round figure below the worst. */
const lowest = computed(() => {
  const [worst] = extremes(variants.flatMap(({ foldAccuracies }) => foldAccuracies))
  return Math.min(90, 10 * Math.floor(10 * worst))
})
const place = (share: number) => `${(100 * (100 * share - lowest.value)) / (100 - lowest.value)}%`

const sensorsText = ({ sensors }: Variant) =>
  sensors.length > 2 ? counted(sensors.length, 'sensor') : sensors.join(', ')
</script>

<template>
  <table aria-label="Comparison">
    <thead>
      <tr>
        <th><span class="unseen">Trained with</span></th>
        <th class="number">Accuracy</th>
        <th class="folds">
          <span class="scale"
            ><span>{{ lowest }}%</span>Each fold<span>100%</span></span
          >
        </th>
        <th class="number">Spread</th>
        <th class="number">Precision</th>
        <th class="number">Recall</th>
        <th class="number">F1</th>
        <th class="number">Time</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="variant in variants" :key="variant.name">
        <th scope="row">
          {{ variant.name }}
          <p class="small muted">
            {{
              compare === 'optimizers'
                ? `learning rate ${variant.learningRate}`
                : sensorsText(variant)
            }}
          </p>
        </th>
        <td class="number score">{{ percent(variant.accuracy) }}</td>
        <td>
          <div
            class="track"
            role="img"
            :aria-label="variant.foldAccuracies.map(percent).join(', ')"
          >
            <i
              v-for="(share, fold) in variant.foldAccuracies"
              :key="fold"
              :style="{ left: place(share) }"
              :title="`Fold ${fold + 1}: ${percent(share)}`"
            />
          </div>
        </td>
        <td class="number">± {{ (100 * variant.deviation).toFixed(1) }} points</td>
        <td class="number">{{ percent(variant.macroPrecision) }}</td>
        <td class="number">{{ percent(variant.macroRecall) }}</td>
        <td class="number">{{ percent(variant.macroF1) }}</td>
        <td class="number muted">{{ duration(variant.seconds) }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
tbody th {
  max-width: 200px;
  padding-block: 3px;
  overflow-wrap: anywhere;
}
.score {
  font-size: 17px;
  font-weight: 600;
}
.folds {
  width: 22%;
}
.scale {
  display: flex;
  justify-content: space-between;
}
.track {
  position: relative;
  height: 1px;
  margin: 0 5px;
  background: var(--edge);
}
i {
  position: absolute;
  width: 9px;
  height: 9px;
  margin: -4px;
  border-radius: 50%;
  background: var(--accent);
  opacity: 0.6;
}
</style>
