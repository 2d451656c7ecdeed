<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { ALARM_KINDS, type Alarm } from '../../src-main/api/constants.ts'
import LevelName from '../components/LevelName.vue'
import { shortMoment } from '../wording.ts'
import AcknowledgeDialog from './AcknowledgeDialog.vue'

const ENDINGS = {
  cleared: ', and since cleared',
  worsened: ', and since replaced by a worse one',
  closed: ', and since closed',
  withdrawn: ', and withdrawn when the data was put right',
}

/** An open one can be acknowledged, and a failed sensor's closed afterwards. */
defineProps<{ alarm: Alarm; open: boolean }>()
const acknowledging = ref(false)
</script>

<template>
  <li>
    <p class="row">
      <strong>{{ ALARM_KINDS[alarm.kind] }} alarm</strong>
      <LevelName class="small" :level="alarm.severity" />
      <NButton
        v-if="open && (!alarm.acknowledged || alarm.kind === 'sensor')"
        class="pushed"
        size="tiny"
        :type="alarm.acknowledged ? 'default' : 'primary'"
        @click="acknowledging = true"
        >{{ alarm.acknowledged ? 'Close…' : 'Acknowledge…' }}</NButton
      >
    </p>
    <p>{{ alarm.message }}</p>
    <p class="small muted">
      Raised {{ shortMoment(alarm.raisedAt) }}{{ alarm.ending && ENDINGS[alarm.ending] }}.
      <template v-if="alarm.acknowledged">
        Acknowledged by {{ alarm.acknowledged.by }}, {{ shortMoment(alarm.acknowledged.at) }}:
        {{ alarm.acknowledged.why }}
      </template>
    </p>
    <AcknowledgeDialog v-if="acknowledging" :alarm @close="acknowledging = false" />
  </li>
</template>

<style scoped>
li {
  padding: 6px 0;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
</style>
