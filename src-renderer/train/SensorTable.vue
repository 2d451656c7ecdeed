<script setup lang="ts">
import { percent } from '../../src-main/api/constants.ts'
import type { MethodResult } from '../api/types.ts'
import PanelBox from '../components/PanelBox.vue'
import { METHOD_NAMES } from '../wording.ts'

defineProps<{ results: MethodResult[] }>()

/** Each sensor, then each whole kind, where there are more sensors than kinds. */
function absences({ withoutSensor, withoutKind = [] }: MethodResult) {
  const kinds = withoutKind.length < withoutSensor.length ? withoutKind : []
  return [
    ...withoutSensor,
    ...kinds.map(({ kind, accuracy }) => ({ sensor: `any ${kind}`, accuracy })),
  ]
}
</script>

<template>
  <PanelBox title="Accuracy if a sensor fails">
    <div class="scrolled">
      <table>
        <thead>
          <tr>
            <th>Without</th>
            <th v-for="{ sensor } in absences(results[0])" :key="sensor" class="number">
              {{ sensor }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="result in results" :key="result.method">
            <th scope="row">{{ METHOD_NAMES[result.method] }}</th>
            <td v-for="{ sensor, accuracy } in absences(result)" :key="sensor" class="number">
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
