<script setup lang="ts">
import { className, percent, whyUnscoredOn } from '../../src-main/api/constants.ts'
import type { Outcome } from '../api/types.ts'
import PanelBox from '../components/PanelBox.vue'
import { capitalised, METHOD_NAMES, whole } from '../wording.ts'

defineProps<{ machines: NonNullable<Outcome['machines']>; results: Outcome['results'] }>()
</script>

<template>
  <PanelBox title="Accuracy on each machine, learned from the others only">
    <table>
      <thead>
        <tr>
          <th>Machine</th>
          <th>Labelled as</th>
          <th class="number">Measurements</th>
          <th v-for="{ method } in results" :key="method" class="number">
            {{ METHOD_NAMES[method] }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ name, own, classes, labelled, accuracy } in machines" :key="name">
          <th scope="row">{{ name }} <span v-if="own" class="small muted">(this one)</span></th>
          <td class="muted">{{ classes.map(className).join(', ') || 'no labels' }}</td>
          <td class="number">{{ whole(labelled) }}</td>
          <template v-if="accuracy && !whyUnscoredOn({ labelled, accuracy })">
            <td v-for="{ method } in results" :key="method" class="number">
              <strong>{{ percent(accuracy[method]!) }}</strong>
            </td>
          </template>
          <td v-else :colspan="results.length" class="number caution">
            {{ capitalised(whyUnscoredOn({ labelled, accuracy })!) }}
          </td>
        </tr>
      </tbody>
    </table>
  </PanelBox>
</template>

<style scoped>
tbody th {
  overflow-wrap: anywhere;
}
</style>
