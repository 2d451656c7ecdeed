<script setup lang="ts">
import { watch } from 'vue'
import EmptyNote from '../components/EmptyNote.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { link } from '../shell/route.ts'
import { usePlant } from '../stores/plant.ts'
import CorrectionsPanel from '../thermal/CorrectionsPanel.vue'
import FrameStage from '../thermal/FrameStage.vue'
import PhotographPanel from '../thermal/PhotographPanel.vue'
import PicturePanel from '../thermal/PicturePanel.vue'
import RegionsPanel from '../thermal/RegionsPanel.vue'
import { provideThermal } from '../thermal/use-thermal.ts'
import type { ViewpointResult } from './types.ts'

/** It is made anew for each viewpoint. */
const { result } = defineProps<{ result: ViewpointResult }>()
const emit = defineEmits<{ changed: [] }>()
const plant = usePlant()
const thermal = provideThermal(
  () => ({ id: result.assetId, measurements: plant.find(result.assetId)?.measurements ?? 0 }),
  result.viewpoint,
)
thermal.tool = 'box'
// Detected boxes would crowd the few parts that matter here, until they are asked for.
thermal.detection.leastScore = 2

watch(
  () => thermal.revision,
  () => emit('changed'),
)
</script>

<template>
  <WaitingNote v-if="!thermal.timeline" class="whole" :of="thermal.timelineCall" />
  <template v-else>
    <div class="stack">
      <section class="stack frame" aria-label="Picture">
        <p class="row">
          <a :href="link('status', result.assetId)">{{ result.asset }}</a>
          <strong>{{ result.viewpoint }}</strong>
          <span class="pushed small muted">Drag a box round a part, then name it</span>
        </p>
        <FrameStage
          :model-value="thermal.shownId"
          :call="thermal.frameCall"
          main
          @update:model-value="thermal.frameId = $event"
        />
      </section>
      <PhotographPanel v-if="thermal.frame?.hasPhotograph" />
      <CorrectionsPanel v-else-if="thermal.radiometric" />
    </div>
    <div v-if="thermal.frame" class="stack side" :class="{ outdated: !thermal.frameCall.current }">
      <PicturePanel v-if="thermal.frame.alone" />
      <EmptyNote v-else
        >This picture gives no temperatures, and so no level. Export a radiometric one from the
        camera.</EmptyNote
      >
      <RegionsPanel />
      <CorrectionsPanel v-if="thermal.radiometric && thermal.frame.hasPhotograph" />
    </div>
  </template>
</template>

<style scoped>
.whole {
  grid-column: span 2;
}
.frame {
  flex: 1;
  gap: 4px;
  padding: 8px 14px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
.side {
  overflow-y: auto;
}
</style>
