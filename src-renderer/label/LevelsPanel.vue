<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { actionFor, figure, LEVELS } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'
import { scoreUnit } from '../trend/measures.ts'
import { whole } from '../wording.ts'
import BoundaryField from './BoundaryField.vue'
import { useLabelling } from './use-labelling.ts'

const labelling = useLabelling()
const clustering = computed(() => labelling.view.clustering)
const settings = useLatest(
  () => true,
  () => api.plant.settings(),
)
const counts = computed(() => {
  const tally = LEVELS.map(() => 0)
  for (const { level, excluded } of labelling.view.points)
    if (level !== null && !excluded) tally[level]++
  return tally
})
</script>

<template>
  <PanelBox title="Levels">
    <template v-if="clustering" #header>
      <span class="small muted">({{ scoreUnit(clustering) }})</span>
      <NButton
        v-if="clustering.dragged"
        class="pushed"
        size="tiny"
        @click="labelling.moveBoundaries(null)"
        >Reset boundaries</NButton
      >
    </template>
    <table>
      <thead>
        <tr>
          <th>Level</th>
          <th class="number">Count</th>
          <template v-if="clustering"
            ><th class="number">Centre</th>
            <th class="boundary">Boundary</th></template
          >
        </tr>
      </thead>
      <tbody v-for="{ level, action } in LEVELS" :key="level">
        <tr>
          <th scope="row"><LevelName :level /></th>
          <td class="number">{{ whole(counts[level]) }}</td>
          <template v-if="clustering">
            <td class="number">
              {{ clustering.centres[level] === null ? '–' : figure(clustering.centres[level]!, 4) }}
            </td>
            <td class="boundary">
              <BoundaryField
                v-if="level > 0"
                :boundaries="clustering.boundaries"
                :index="level - 1"
              />
            </td>
          </template>
        </tr>
        <tr>
          <td colspan="4" class="action small muted">
            {{ settings.answer ? actionFor(level, settings.answer) : action }}
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="!clustering" class="muted">
      Press <strong>Cluster into levels</strong> to grade every measurement by how far it has risen
      above the machine’s early, healthy running.
    </p>
    <p v-for="note in clustering?.notes" :key="note" class="small caution">{{ note }}</p>
    <NButton
      v-if="clustering?.baselines.some(({ picked }) => picked)"
      size="tiny"
      @click="labelling.cluster({ baseline: null })"
      >Use the start as the baseline again</NButton
    >
  </PanelBox>
</template>

<style scoped>
th,
td {
  padding: 4px 0 0;
}
thead th {
  padding: 0 0 3px;
}
.boundary {
  width: 80px;
  padding-left: 12px;
}
.action {
  padding: 0 0 5px;
  border: 0;
}
</style>
