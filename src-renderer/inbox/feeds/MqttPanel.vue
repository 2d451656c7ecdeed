<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { api } from '../../api/client.ts'
import PanelBox from '../../components/PanelBox.vue'
import TablePager from '../../components/TablePager.vue'
import { usePolling } from '../../live/use-polling.ts'
import { useNotices } from '../../stores/notices.ts'
import { counted, shortMoment, whole } from '../../wording.ts'
import AssignDialog from './AssignDialog.vue'
import BrokerDialog from './BrokerDialog.vue'
import type { BrokerStatus, UnstoredTopic } from './types.ts'

const PAGE_SIZE = 8

const notices = useNotices()
const status = shallowRef<BrokerStatus | null>()
const isSettingUp = ref(false)
const asked = ref<UnstoredTopic | null>(null)
const first = ref(0)

async function look() {
  status.value = await api.feeds.broker()
  if (first.value >= (status.value?.unstored.length ?? 0)) first.value = 0
}
usePolling(2000, look)

async function attempt(work: () => Promise<unknown>): Promise<boolean> {
  const isDone = await notices.attempt(() => work().then(() => true))
  await look()
  return isDone === true
}

const state = computed(() => {
  const { trouble, isListening, isConnected } = status.value ?? {}
  if (trouble) return 'Nothing is being stored'
  return isConnected ? 'Listening' : isListening ? 'Connecting…' : 'Not listening'
})
const isOn = computed(() => Boolean(status.value?.isOn || status.value?.isListening))
</script>

<template>
  <PanelBox title="MQTT broker">
    <template #header>
      <strong v-if="status" role="status">{{ state }}</strong>
      <NButton class="pushed" size="small" @click="isSettingUp = true">Set up…</NButton>
      <template v-if="status">
        <NButton size="small" @click="attempt(() => api.feeds.switchBroker({ isOn: !isOn }))">
          {{ isOn ? 'Stop' : 'Listen' }}
        </NButton>
        <NButton v-if="!isOn" size="small" @click="attempt(() => api.feeds.removeBroker())">
          Remove
        </NButton>
      </template>
    </template>
    <p v-if="status === null" class="muted">
      Wireless sensors and gateways can feed every asset through one broker. Set it up with its
      address and the pattern of its topics.
    </p>
    <template v-else-if="status">
      <p class="muted">{{ status.setUp.topics }} at {{ status.setUp.url }}</p>
      <p v-if="status.trouble" role="alert">{{ status.trouble }}</p>
      <p>
        Stored {{ counted(status.stored, 'message')
        }}{{ status.storedAt ? `, the last on ${shortMoment(status.storedAt)}` : '' }}. Not stored:
        {{ whole(status.notStored) }}.
      </p>
      <p v-if="status.outage" class="small muted">
        No connection from {{ shortMoment(status.outage.since)
        }}{{ status.outage.until ? ` to ${shortMoment(status.outage.until)}` : ' on' }}. The broker
        keeps what was sent meanwhile only if it was sent with QoS 1 or 2.
      </p>
      <template v-if="status.unstored.length > 0">
        <table>
          <thead>
            <tr>
              <th>Topic</th>
              <th class="number">Not stored</th>
              <th>Why</th>
              <th class="number">
                <NButton size="tiny" @click="attempt(() => api.feeds.clearUnstored())">
                  Clear the list
                </NButton>
              </th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="one in status.unstored.slice(first, first + PAGE_SIZE)" :key="one.topic">
              <td class="topic">{{ one.topic }}</td>
              <td class="number">{{ counted(one.messages, 'message') }}</td>
              <td :class="{ muted: one.isSettled }">{{ one.reason }}</td>
              <td class="number">
                <span v-if="one.isSettled" class="muted">Settled since</span>
                <NButton
                  v-else-if="one.need"
                  size="tiny"
                  :aria-label="`Assign ${one.topic}`"
                  @click="asked = one"
                >
                  Assign…
                </NButton>
              </td>
            </tr>
          </tbody>
        </table>
        <TablePager v-model="first" :count="status.unstored.length" :page-size="PAGE_SIZE" />
      </template>
    </template>
    <BrokerDialog
      v-if="isSettingUp"
      :status="status ?? null"
      :attempt
      @close="isSettingUp = false"
    />
    <AssignDialog v-if="asked" :asked :attempt @close="asked = null" />
  </PanelBox>
</template>

<style scoped>
.topic {
  overflow-wrap: anywhere;
}
</style>
