<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { Asset } from '../api/types.ts'
import EmptyNote from '../components/EmptyNote.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { go } from '../shell/route.ts'
import FindingsPanel from './FindingsPanel.vue'
import ListenButton from './ListenButton.vue'
import MeasurementChooser from './MeasurementChooser.vue'
import OverallPanel from './OverallPanel.vue'
import PlotPanel from './PlotPanel.vue'
import SpeedNote from './SpeedNote.vue'
import { provideBench } from './use-bench.ts'
import ValuesPanel from './ValuesPanel.vue'

const { asset } = defineProps<{ asset: Asset }>()
const bench = provideBench(() => asset)
const outdated = computed(() => !bench.browsing.current || !bench.measurement.current)
const values = computed(() => bench.measurement.answer?.values ?? [])
</script>

<template>
  <EmptyNote v-if="asset.measurements === 0">
    <p>There is nothing to analyse yet. Import recordings, or record in the Live view.</p>
    <NButton v-if="!asset.simulated" type="primary" @click="go('import', asset.id)"
      >Import measurements</NButton
    >
  </EmptyNote>
  <WaitingNote v-else-if="!bench.browsing.answer" :of="bench.browsing" />
  <div v-else class="bench">
    <div class="chooser">
      <MeasurementChooser :browsing="bench.browsing.answer" />
      <ListenButton />
    </div>
    <template v-if="bench.record">
      <PlotPanel :class="{ outdated }" :record="bench.record"
        ><SpeedNote :record="bench.record"
      /></PlotPanel>
      <div class="side" :class="{ outdated }">
        <OverallPanel :record="bench.record" />
        <FindingsPanel :record="bench.record" />
        <ValuesPanel v-if="values.length > 0" class="beside" :values />
      </div>
    </template>
    <ValuesPanel v-else-if="values.length > 0" class="wide" :class="{ outdated }" :values>
      <p role="note">
        This measurement holds overall values only, so it has no spectrum or waveform, and no fault
        can be named from it. To find a cause, record a waveform. The Status view has the trends.
      </p>
    </ValuesPanel>
    <EmptyNote v-else-if="bench.measurement.answer" class="wide">
      <p>This measurement holds no vibration or sound. Choose another, or see the pictures.</p>
      <NButton type="primary" @click="go('thermal', asset.id)">Open the Thermal view</NButton>
    </EmptyNote>
    <WaitingNote v-else class="wide" :of="bench.measurement" />
  </div>
</template>

<style scoped>
.bench {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 290px;
  gap: 8px 10px;
  /* What the asset's header leaves of the window. */
  height: calc(100vh - 76px);
  min-height: 560px;
  padding: 8px 16px 10px;
}
.chooser,
.wide {
  grid-column: 1 / -1;
}
.chooser {
  display: flex;
  align-items: center;
  gap: 8px;
}
.beside {
  max-height: 170px;
}
.side {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  gap: 10px;
}
</style>
