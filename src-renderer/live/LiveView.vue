<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { RECORDING_GAP_CAUSES, type SourceKind } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import StartDialog from '../routes/StartDialog.vue'
import AlarmsPanel from './AlarmsPanel.vue'
import CalibratorDialog from './CalibratorDialog.vue'
import ConditionPanel from './ConditionPanel.vue'
import DiskPanel from './DiskPanel.vue'
import HistoryPanel from './HistoryPanel.vue'
import LiveBar from './LiveBar.vue'
import RigControls from './RigControls.vue'
import { chosenKind, kindsFor } from './set-up/drafts.ts'
import KindTiles from './set-up/KindTiles.vue'
import SourcesDialog from './set-up/SourcesDialog.vue'
import SignalPanels from './SignalPanels.vue'
import { provideLive } from './use-live.ts'

const { asset } = defineProps<{ asset: Asset }>()
const live = provideLive(asset.id)
const added = ref(chosenKind.value)
const open = ref<'sources' | 'round' | 'calibrator' | null>(added.value && 'sources')
chosenKind.value = null

const rig = computed(() =>
  live.connection?.sources.map(({ settings }) => settings).find((one) => one.kind === 'rig'),
)
// A camera's shutter closes every few minutes, and the view should not jump each time.
const gaps = computed(() => live.connection?.openGaps.filter(({ cause }) => cause !== 'shutter'))

function add(kind: SourceKind) {
  added.value = kind
  open.value = 'sources'
}

function close() {
  added.value = open.value = null
}
</script>

<template>
  <div class="page">
    <NAlert v-if="live.silence" type="error" :title="live.silence.reason">{{
      live.silence.remedy
    }}</NAlert>
    <template v-if="live.status">
      <PanelBox v-if="live.setUp.sources.length === 0" title="Where do the signals come from?">
        <KindTiles :kinds="kindsFor(asset)" @choose="add" />
      </PanelBox>
      <LiveBar v-else @open="open = $event" />
      <RigControls v-if="rig" :controls="rig.controls" />
      <NAlert
        v-for="gap in gaps"
        :key="gap.source"
        type="warning"
        role="alert"
        :title="`${gap.source}: ${RECORDING_GAP_CAUSES[gap.cause].title}`"
        >{{ gap.reason }} {{ gap.remedy }}</NAlert
      >
      <div v-if="live.setUp.sources.length > 0 || live.status.examination" class="columns">
        <div class="column">
          <SignalPanels v-if="live.connection" />
          <PanelBox v-else-if="live.setUp.sources.length > 0" title="Signals">
            <EmptyNote>
              <p>The sources are remembered, but not connected.</p>
              <NButton @click="live.connect(false)">Connect</NButton>
            </EmptyNote>
          </PanelBox>
          <HistoryPanel />
        </div>
        <div class="column">
          <ConditionPanel :asset :found="live.status.examination" />
          <AlarmsPanel />
          <DiskPanel />
        </div>
      </div>
      <SourcesDialog v-if="open === 'sources'" :asset :added @close="close" />
      <StartDialog v-if="open === 'round'" :asset-id="asset.id" @close="close" />
      <CalibratorDialog v-if="open === 'calibrator'" @close="close" />
    </template>
  </div>
</template>

<style scoped>
.page {
  gap: 10px;
}
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 340px;
  gap: 12px;
}
.column {
  display: flex;
  flex-direction: column;
  gap: 12px;
  min-width: 0;
}
</style>
