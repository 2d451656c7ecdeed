<script setup lang="ts">
import { figure, percent } from '../../src-main/api/constants.ts'
import type { Run } from '../api/types.ts'
import PanelBox from '../components/PanelBox.vue'

defineProps<{ ranking: NonNullable<NonNullable<Run['outcome']>['ranking']>; isScored: boolean }>()
</script>

<template>
  <PanelBox title="Sensors, best first" class="ranking">
    <table aria-label="Sensor ranking">
      <thead>
        <tr>
          <th>Sensor</th>
          <th v-if="isScored" class="number">Right alone</th>
          <th class="number">Separation</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ sensor, accuracy, separation }, at) in ranking" :key="sensor">
          <th scope="row">{{ at + 1 }}. {{ sensor }}</th>
          <td v-if="isScored" class="number">
            {{ accuracy === null ? 'not tested' : percent(accuracy) }}
          </td>
          <td class="number">{{ figure(separation, 3) }} σ</td>
        </tr>
      </tbody>
    </table>
    <p class="small muted">
      Each sensor’s spectrum was tried by itself on stretches held back from training. Separation is
      the gap between the two classes that it finds most alike, in units of their own scatter (σ).
      Below about 6 σ they begin to overlap.
    </p>
  </PanelBox>
</template>

<style scoped>
.ranking {
  align-content: start;
}
tbody th {
  overflow-wrap: anywhere;
}
</style>
