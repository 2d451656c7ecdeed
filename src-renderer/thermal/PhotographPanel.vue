<script setup lang="ts">
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useThermal } from './use-thermal.ts'

const thermal = useThermal()
const photograph = useLatest(
  () => thermal.frame && { frameId: thermal.frame.frameId },
  api.thermal.photograph,
)
</script>

<template>
  <PanelBox title="Visual photograph">
    <img
      v-if="photograph.current"
      :src="photograph.current"
      alt="What the camera saw in visible light"
    />
    <WaitingNote v-else :of="photograph" />
  </PanelBox>
</template>

<style scoped>
img {
  max-height: 230px;
  object-fit: contain;
  border-radius: 3px;
}
</style>
