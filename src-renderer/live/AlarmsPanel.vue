<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import AlarmItem from '../alarms/AlarmItem.vue'
import PanelBox from '../components/PanelBox.vue'
import LimitsDialog from './LimitsDialog.vue'
import PublishDialog from './PublishDialog.vue'
import { useLive } from './use-live.ts'

const live = useLive()
const dialog = ref<'limits' | 'publish' | null>(null)
</script>

<template>
  <PanelBox title="Alarms">
    <template #header>
      <NButton class="pushed" size="tiny" @click="dialog = 'limits'">Limits…</NButton>
      <NButton size="tiny" @click="dialog = 'publish'">Publish…</NButton>
    </template>
    <p v-if="live.connection?.unpublished" class="small caution">
      Not reaching the broker: {{ live.connection.unpublished }}
    </p>
    <p v-if="live.status!.alarms.length === 0" class="muted">No open alarms.</p>
    <ul aria-live="polite">
      <AlarmItem v-for="alarm in live.status!.alarms" :key="alarm.id" :alarm open />
    </ul>
    <LimitsDialog v-if="dialog === 'limits'" @close="dialog = null" />
    <PublishDialog v-if="dialog === 'publish'" @close="dialog = null" />
  </PanelBox>
</template>
