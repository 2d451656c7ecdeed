<script setup lang="ts">
import { percent } from '../../src-main/api/constants.ts'
import type { MethodResult } from '../api/types.ts'
import PanelBox from '../components/PanelBox.vue'
import { METHOD_NAMES } from '../wording.ts'

defineProps<{ results: MethodResult[] }>()
</script>

<template>
  <PanelBox title="Accuracy if one sensor fails">
    <div class="scrolled">
      <table>
        <thead>
          <tr>
            <th>Without</th>
            <th v-for="{ sensor } in results[0].withoutSensor" :key="sensor" class="number">
              {{ sensor }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ method, withoutSensor } in results" :key="method">
            <th scope="row">{{ METHOD_NAMES[method] }}</th>
            <td v-for="{ sensor, accuracy } in withoutSensor" :key="sensor" class="number">
              {{ percent(accuracy) }}
            </td>
          </tr>
        </tbody>
      </table>
    </div>
  </PanelBox>
</template>

<style scoped>
.scrolled {
  overflow-x: auto;
  white-space: nowrap;
}
thead th {
  font-variant-numeric: normal;
  white-space: normal;
}
</style>
