<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { bringsRecords } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { counted, duration } from '../wording.ts'
import { useLive } from './use-live.ts'

defineEmits<{ open: [what: 'sources' | 'round' | 'calibrator'] }>()
const live = useLive()
const { assetId } = live
const busy = ref<string | null>(null)

const kinds = computed(() => live.setUp.sources.map(({ kind }) => kind))
const streams = computed(() => !live.setUp.sources.some(bringsRecords))
const wired = computed(() => kinds.value.includes('mcc') || kinds.value.includes('sound'))
const detail = computed(() => {
  const { recordSeconds, intervalSeconds } = live.setUp
  const { connection } = live
  const every = intervalSeconds > recordSeconds ? `every ${intervalSeconds} s` : 'back to back'
  const next = connection?.recording && intervalSeconds > 5 && duration(connection.secondsToNext)
  return [
    streams.value && `${recordSeconds} s ${every}`,
    streams.value && next && `next in ${next}`,
    connection?.stored && `${counted(connection.stored, 'record')} stored`,
    connection?.sources.every(({ ended }) => ended) && 'the replay has ended',
  ]
    .filter(Boolean)
    .join(' · ')
})

async function run(name: string, work: () => Promise<unknown>) {
  busy.value = name
  await work()
  busy.value = null
}

const connect = (record: boolean) => run(record ? 'record' : 'watch', () => live.connect(record))
const capture = () => run('capture', () => live.act(() => api.monitoring.capture({ assetId })))
const disconnect = () => run('end', () => live.act(() => api.monitoring.disconnect({ assetId })))
</script>

<template>
  <div class="row" role="toolbar" aria-label="Recording">
    <strong class="state" :class="{ on: live.connection, recording: live.connection?.recording }">
      {{
        live.connection?.recording
          ? 'Recording'
          : live.connection
            ? 'Live, not recording'
            : 'Not connected'
      }}
    </strong>
    <span class="muted">{{ detail }}</span>
    <span class="pushed" />
    <NButton
      v-if="live.connection?.recording"
      size="small"
      :loading="busy === 'watch' || busy === 'end'"
      @click="streams ? connect(false) : disconnect()"
      >Stop recording</NButton
    >
    <NButton v-else size="small" type="primary" :loading="busy === 'record'" @click="connect(true)"
      >Start recording</NButton
    >
    <template v-if="streams && live.connection">
      <NButton size="small" :loading="busy === 'capture'" @click="capture">Capture now</NButton>
      <NButton
        v-if="!live.connection.recording && (wired || kinds.includes('rig'))"
        size="small"
        @click="$emit('open', 'round')"
        >Take a round</NButton
      >
      <NButton
        v-if="wired && !live.connection.recording"
        size="small"
        @click="$emit('open', 'calibrator')"
        >Calibrator…</NButton
      >
      <NButton
        v-if="!live.connection.recording"
        size="small"
        :loading="busy === 'end'"
        @click="disconnect"
        >Disconnect</NButton
      >
    </template>
    <NButton v-else-if="streams" size="small" :loading="busy === 'watch'" @click="connect(false)"
      >Show signals</NButton
    >
    <NButton size="small" @click="$emit('open', 'sources')">Sources…</NButton>
  </div>
</template>

<style scoped>
.state::before {
  content: '';
  display: inline-block;
  width: 10px;
  height: 10px;
  margin-right: 7px;
  border: 2px solid var(--muted);
  border-radius: 50%;
}
.on::before {
  border-color: var(--accent);
}
.recording::before {
  background: var(--accent);
}
</style>
