<script setup lang="ts">
import { figure, OVERALL_TITLES, shortMoment, unitName } from '../../src-main/api/constants.ts'
import PanelBox from '../components/PanelBox.vue'
import type { Records } from './types.ts'

defineProps<{ values: Records['values'] }>()
</script>

<template>
  <PanelBox class="values" title="Overall values">
    <slot />
    <div class="scrolling">
      <table>
        <thead>
          <tr>
            <th>Sensor</th>
            <th>Indicator</th>
            <th>Value</th>
            <th v-if="$slots.default">Read at</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ sensor, indicator, value, unit, time } in values" :key="sensor + indicator">
            <td>{{ sensor }}</td>
            <td>{{ OVERALL_TITLES[indicator] }}</td>
            <td>{{ figure(value) }} {{ unitName(unit) }}</td>
            <td v-if="$slots.default">{{ shortMoment(time!) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </PanelBox>
</template>

<style scoped>
.values {
  display: flex;
  flex-direction: column;
}
.scrolling {
  min-height: 0;
  overflow-y: auto;
}
</style>
