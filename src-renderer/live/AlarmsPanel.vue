<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, shallowRef } from 'vue'
import { ALARM_KINDS, type Alarm } from '../../src-main/api/constants.ts'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'
import AcknowledgeDialog from './AcknowledgeDialog.vue'
import LimitsDialog from './LimitsDialog.vue'
import PublishDialog from './PublishDialog.vue'
import { useLive } from './use-live.ts'
import { exactMoment } from './wording.ts'

const live = useLive()
const dialog = ref<'limits' | 'publish' | null>(null)
const chosen = shallowRef<Alarm | null>(null)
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
      <li v-for="alarm in live.status!.alarms" :key="alarm.id">
        <p class="row">
          <strong>{{ ALARM_KINDS[alarm.kind] }}</strong>
          <LevelName class="small" :level="alarm.severity" />
          <NButton
            v-if="!alarm.acknowledged || alarm.kind === 'sensor'"
            class="pushed"
            size="tiny"
            :type="alarm.acknowledged ? 'default' : 'primary'"
            @click="chosen = alarm"
            >{{ alarm.acknowledged ? 'Close…' : 'Acknowledge…' }}</NButton
          >
        </p>
        <p>{{ alarm.message }}</p>
        <p class="small muted">
          Raised {{ exactMoment(alarm.raisedAt) }}{{ alarm.endedAt ? ', and since cleared' : '' }}.
          <template v-if="alarm.acknowledged">
            Acknowledged by {{ alarm.acknowledged.by }}, {{ exactMoment(alarm.acknowledged.at) }}:
            {{ alarm.acknowledged.why }}
          </template>
        </p>
      </li>
    </ul>
    <AcknowledgeDialog v-if="chosen" :alarm="chosen" @close="chosen = null" />
    <LimitsDialog v-if="dialog === 'limits'" @close="dialog = null" />
    <PublishDialog v-if="dialog === 'publish'" @close="dialog = null" />
  </PanelBox>
</template>

<style scoped>
li {
  padding: 6px 0;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
</style>
