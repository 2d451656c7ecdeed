<script setup lang="ts">
import { NButton } from 'naive-ui'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import PanelBox from '../components/PanelBox.vue'
import RejectedFiles from '../sources/RejectedFiles.vue'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'

const [notices, plant] = [useNotices(), usePlant()]
// The end of an import refreshes the assets, even after a reload.
const rejected = useLatest(
  () => true,
  () => api.imports.rejected(),
  () => plant.assets,
)

const clear = () => notices.attempt(() => api.imports.clearRejected()).then(rejected.ask)
</script>

<template>
  <PanelBox v-if="rejected.answer?.length" title="Rejected, and not stored since">
    <template #header>
      <NButton class="pushed" size="tiny" @click="clear">Clear the list</NButton>
    </template>
    <RejectedFiles :rejected="rejected.answer" />
  </PanelBox>
</template>
