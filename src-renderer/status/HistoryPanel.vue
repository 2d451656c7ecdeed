<script setup lang="ts">
import { NSpin } from 'naive-ui'
import type { Asset } from '../api/types.ts'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import { measuresOf } from '../trend/measures.ts'
import { useSheet } from '../trend/sheet.ts'
import TrendControls from '../trend/TrendControls.vue'
import TrendPlot from '../trend/TrendPlot.vue'
import { useMeasure } from '../trend/use-measure.ts'

const { asset } = defineProps<{ asset: Asset }>()
const sheet = useSheet(() => asset)
// Measurements newer than the clustering have no score, and would seem to have fallen to nothing.
const { measures, measure, name, log } = useMeasure(() =>
  measuresOf(sheet.value!).filter(
    ({ isScore }) => !isScore || sheet.value!.clustering!.newer === 0,
  ),
)
</script>

<template>
  <PanelBox title="Trend, as labelled">
    <template v-if="sheet?.sensors.length" #header>
      <TrendControls v-model="name" v-model:log="log" :measures :points="sheet.points" />
    </template>
    <TrendPlot
      v-if="sheet?.sensors.length"
      class="trend"
      :view="sheet"
      :measure
      :log
      :current="null"
    />
    <EmptyNote v-else class="trend"><NSpin /></EmptyNote>
  </PanelBox>
</template>

<style scoped>
.trend {
  flex: none;
  height: clamp(200px, 100vh - 560px, 420px);
}
</style>
