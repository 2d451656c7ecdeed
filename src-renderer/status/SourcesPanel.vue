<script setup lang="ts">
import { VERDICT_SOURCES } from '../../src-main/api/constants.ts'
import type { Verdict } from '../api/types.ts'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'

defineProps<{ verdict: Verdict }>()
</script>

<template>
  <PanelBox title="What the verdict rests on">
    <template #header
      ><span class="small muted">Each at the sensor where it is worst</span></template
    >
    <p v-if="verdict.sources.length === 0" class="muted">{{ verdict.reasons[0] }}</p>
    <table v-else>
      <tr v-for="{ source, level, text } in verdict.sources" :key="source">
        <th scope="row">{{ VERDICT_SOURCES[source] }}</th>
        <td class="level">
          <span v-if="level === null" class="muted">–</span>
          <template v-else
            ><LevelName :level />{{ source === 'finding' ? ' at least' : '' }}</template
          >
        </td>
        <td :class="{ muted: level === null }">{{ text }}</td>
      </tr>
    </table>
    <slot />
  </PanelBox>
</template>

<style scoped>
th {
  width: 160px;
  padding-left: 0;
}
.level {
  width: 120px;
}
td {
  overflow-wrap: anywhere;
}
</style>
