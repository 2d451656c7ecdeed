<script setup lang="ts">
import { NButton, NSpin } from 'naive-ui'
import { computed } from 'vue'
import type { Asset } from '../api/types.ts'
import EmptyNote from '../components/EmptyNote.vue'
import { go } from '../shell/route.ts'
import CorrectionsPanel from './CorrectionsPanel.vue'
import DetectorPanel from './DetectorPanel.vue'
import FramePane from './FramePane.vue'
import ProfilePanel from './ProfilePanel.vue'
import RegionsPanel from './RegionsPanel.vue'
import RisePanel from './RisePanel.vue'
import ThermalBar from './ThermalBar.vue'
import TimeScrubber from './TimeScrubber.vue'
import TrendPanel from './TrendPanel.vue'
import { provideThermal } from './use-thermal.ts'

const { asset } = defineProps<{ asset: Asset }>()
const thermal = provideThermal(() => asset)
const line = computed(() => thermal.marks.findLast(({ kind }) => kind === 'line'))
</script>

<template>
  <EmptyNote v-if="thermal.timeline?.ids.length === 0">
    This asset has no thermal frames. Import FLIR pictures or sequences, Topdon or InfiRay frames,
    16-bit TIFF or PNG, temperature grids in CSV, or ordinary palette pictures.
    <NButton @click="go('import', asset.id)">Import frames</NButton>
  </EmptyNote>
  <EmptyNote v-else-if="!thermal.timeline || !thermal.frame"><NSpin /></EmptyNote>
  <div v-else class="page">
    <ThermalBar />
    <div class="columns">
      <div class="stack pictures">
        <section class="frames" aria-label="Frames">
          <FramePane v-if="thermal.other && thermal.otherId" :frame="thermal.other">
            <TimeScrubber
              v-model="thermal.otherId"
              label="Time to compare"
              :ids="thermal.timeline.ids"
            />
          </FramePane>
          <FramePane :frame="thermal.frame" main>
            <TimeScrubber
              :model-value="thermal.shownId"
              label="Time"
              :ids="thermal.timeline.ids"
              @update:model-value="thermal.frameId = $event"
            />
          </FramePane>
        </section>
        <div v-if="thermal.radiometric" class="plots">
          <TrendPanel />
          <ProfilePanel v-if="line" :line />
        </div>
      </div>
      <div v-if="thermal.tool === 'boxes'" class="stack"><DetectorPanel /></div>
      <div v-else class="stack">
        <RisePanel v-if="thermal.frame.rise" />
        <RegionsPanel />
        <CorrectionsPanel v-if="thermal.radiometric" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.page {
  gap: 10px;
  padding-top: 8px;
}
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 340px;
  align-items: start;
  gap: 10px;
}
/* The picture stays in sight while a long list of regions scrolls beside it. */
.pictures {
  position: sticky;
  top: 92px;
  height: max(480px, 100vh - 160px);
}
.frames {
  display: flex;
  flex: 1;
  gap: 18px;
  padding: 8px 14px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
.plots {
  display: grid;
  grid-template-columns: minmax(0, 3fr);
  grid-auto-columns: minmax(0, 2fr);
  grid-auto-flow: column;
  gap: 10px;
}
</style>
