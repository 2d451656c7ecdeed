<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import PanelBox from '../components/PanelBox.vue'
import { counted } from '../wording.ts'
import StorageDialog from './StorageDialog.vue'
import { useLive } from './use-live.ts'
import { size } from './wording.ts'

/** Fewer days than this are worth a warning. */
const FEW_DAYS = 7

const live = useLive()
const editing = ref(false)
const disk = computed(() => live.status!.disk)
const left = computed(() => {
  const days = disk.value.daysLeft!
  return days < 1 ? 'less than a day' : counted(Math.floor(days), 'day')
})
</script>

<template>
  <PanelBox title="Disk">
    <template #header>
      <NButton class="pushed" size="tiny" @click="editing = true">Thinning…</NButton>
    </template>
    <p>The workspace uses {{ size(disk.usedBytes) }}, and {{ size(disk.freeBytes) }} is free.</p>
    <p v-if="disk.daysLeft !== null" :class="{ caution: disk.daysLeft < FEW_DAYS }">
      At {{ size(disk.bytesPerDay) }} a day, that lasts <strong>{{ left }}</strong>.
    </p>
    <p v-if="live.setUp.thinning" class="small muted">
      Waveforms are thinned after {{ counted(live.setUp.thinning.afterDays, 'day') }}, which frees
      room as recording goes on.
    </p>
    <StorageDialog v-if="editing" @close="editing = false" />
  </PanelBox>
</template>
