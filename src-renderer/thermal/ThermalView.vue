<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { Asset } from '../api/types.ts'
import EmptyNote from '../components/EmptyNote.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { go } from '../shell/route.ts'
import CorrectionsPanel from './CorrectionsPanel.vue'
import DetectorPanel from './DetectorPanel.vue'
import FrameStage from './FrameStage.vue'
import PhotographPanel from './PhotographPanel.vue'
import PicturePanel from './PicturePanel.vue'
import ProfilePanel from './ProfilePanel.vue'
import RegionsPanel from './RegionsPanel.vue'
import RisePanel from './RisePanel.vue'
import ThermalBar from './ThermalBar.vue'
import TrendPanel from './TrendPanel.vue'
import { provideThermal } from './use-thermal.ts'

const { asset } = defineProps<{ asset: Asset }>()
const thermal = provideThermal(() => asset)
const line = computed(() => thermal.marks.findLast(({ kind }) => kind === 'line'))
/** A calm rise must not stand above a picture that says worse by itself. */
const leadsAlone = computed(() => {
  const { viewpoint, alone, rise } = thermal.frame!
  return viewpoint.isHandHeld || alone!.level !== rise!.level
})
</script>

<template>
  <EmptyNote v-if="thermal.timeline?.ids.length === 0">
    This asset has no thermal frames. Import FLIR pictures or sequences, Topdon or InfiRay frames,
    16-bit TIFF or PNG, temperature grids in CSV, or ordinary palette pictures.
    <NButton @click="go('import', asset.id)">Import frames</NButton>
  </EmptyNote>
  <WaitingNote v-else-if="!thermal.timeline" :of="thermal.timelineCall" />
  <div v-else class="page">
    <ThermalBar />
    <div class="columns">
      <div class="stack pictures">
        <section class="frames" aria-label="Frames">
          <FrameStage v-if="thermal.otherId" v-model="thermal.otherId" :call="thermal.otherCall" />
          <FrameStage
            :model-value="thermal.shownId"
            :call="thermal.frameCall"
            main
            @update:model-value="thermal.frameId = $event"
          />
        </section>
        <div v-if="thermal.radiometric" class="plots">
          <TrendPanel />
          <ProfilePanel v-if="line" :line />
        </div>
      </div>
      <div v-if="thermal.frame" class="stack" :class="{ outdated: !thermal.frameCall.current }">
        <DetectorPanel v-if="thermal.tool === 'boxes'" />
        <template v-else>
          <PicturePanel v-if="thermal.frame.alone && leadsAlone" />
          <RisePanel v-if="thermal.frame.rise" />
          <RegionsPanel />
          <PhotographPanel v-if="thermal.frame.hasPhotograph" />
          <PicturePanel v-if="thermal.frame.alone && !leadsAlone" />
          <CorrectionsPanel v-if="thermal.radiometric" />
        </template>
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
