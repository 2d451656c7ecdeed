<script setup lang="ts">
import { computed } from 'vue'
import { percent } from '../../src-main/api/constants.ts'
import { extremes } from '../charts/scale.ts'
import PanelBox from '../components/PanelBox.vue'
import SaidAnswer from './SaidAnswer.vue'
import type { Explanation } from './types.ts'

const { explanation } = defineProps<{ explanation: Explanation }>()

/** The bars share one scale, with room to the left of zero only if a sensor speaks against. */
const span = computed(() => extremes([0, 0.25, ...explanation.sensors.map(({ push }) => push)]))

function barOf(push: number) {
  const [least, most] = span.value
  const share = (value: number) => `${(100 * value) / (most - least)}%`
  return { marginLeft: share(Math.min(0, push) - least), width: share(Math.abs(push)) }
}
</script>

<template>
  <PanelBox title="How much each sensor moved the answer">
    <template #header>
      <strong class="pushed answer"><SaidAnswer :said="explanation" /></strong>
    </template>
    <p v-for="note in explanation.notes" :key="note" class="caution">{{ note }}</p>
    <template v-if="explanation.sensors.length > 0">
      <table>
        <thead>
          <tr>
            <th>Sensor</th>
            <th colspan="2">Push towards this answer</th>
            <th>Alone, it would say</th>
            <th>Without it</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ sensor, kind, push, alone, without } in explanation.sensors" :key="sensor">
            <th scope="row">
              {{ sensor }} <span v-if="!sensor.includes(kind)" class="small muted">{{ kind }}</span>
            </th>
            <td class="number push">
              {{ push < 0 ? '−' : '+' }}{{ Math.abs(100 * push).toFixed(1) }} points
            </td>
            <td class="bars"><div :class="{ against: push < 0 }" :style="barOf(push)" /></td>
            <td><SaidAnswer :said="alone" /></td>
            <td><SaidAnswer :said="without" /></td>
          </tr>
        </tbody>
      </table>
      <p class="small muted">
        A blind guess gives this answer {{ percent(explanation.guess) }}. A push is the percentage
        points that the sensor adds to that, averaged over having and not having the others.
      </p>
    </template>
  </PanelBox>
</template>

<style scoped>
.answer {
  font-size: 15px;
}
.push {
  width: 100px;
}
.bars {
  width: 26%;
}
.bars div {
  min-width: 1px;
  height: 10px;
  border-radius: 2px;
  background: var(--accent);
}
.bars .against {
  background: var(--warning);
}
</style>
