<script setup lang="ts">
import type { Latest } from '../api/use-latest.ts'
import WaitingNote from '../components/WaitingNote.vue'
import FramePane from './FramePane.vue'
import TimeScrubber from './TimeScrubber.vue'
import type { ShownFrame } from './use-frame.ts'
import { useThermal } from './use-thermal.ts'

/** A frame, or why there is none, over the scrubber that leads to the others. */
defineProps<{ call: Latest<ShownFrame>; main?: boolean }>()
const frameId = defineModel<number>()
const thermal = useThermal()
</script>

<template>
  <div class="stack stage">
    <FramePane v-if="call.answer" :class="{ outdated: !call.current }" :frame="call.answer" :main />
    <WaitingNote v-else class="waiting" :of="call" />
    <TimeScrubber
      v-model="frameId"
      :label="main ? 'Time' : 'Time to compare'"
      :ids="thermal.timeline!.ids"
    />
  </div>
</template>

<style scoped>
.stage,
.waiting {
  flex: 1;
  gap: 6px;
}
</style>
