<script setup lang="ts">
import type { Asset } from '../api/types.ts'
import EmptyNote from '../components/EmptyNote.vue'
import WaitingNote from '../components/WaitingNote.vue'
import AmbiguousPanel from './AmbiguousPanel.vue'
import ClusterBar from './ClusterBar.vue'
import LevelsPanel from './LevelsPanel.vue'
import MeasurementPanel from './MeasurementPanel.vue'
import TrendPanel from './TrendPanel.vue'
import { provideLabelling } from './use-labelling.ts'

const { asset } = defineProps<{ asset: Asset }>()
const labelling = provideLabelling(() => asset)
</script>

<template>
  <WaitingNote v-if="!labelling.ready" :of="labelling.loading" />
  <EmptyNote v-else-if="labelling.view.sensors.length === 0">
    This asset has no vibration or sound to label. Import some first.
  </EmptyNote>
  <div v-else class="page" :aria-busy="labelling.busy">
    <ClusterBar />
    <div class="columns">
      <div class="stack"><TrendPanel /><MeasurementPanel /></div>
      <div class="stack"><LevelsPanel /><AmbiguousPanel /></div>
    </div>
  </div>
</template>

<style scoped>
.page {
  gap: 10px;
  padding-top: 10px;
}
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 316px;
  gap: 10px;
}
</style>
