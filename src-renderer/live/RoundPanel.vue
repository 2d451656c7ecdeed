<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { figure, unitName } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import ChoiceField from '../components/ChoiceField.vue'
import PanelBox from '../components/PanelBox.vue'
import TextField from '../components/TextField.vue'
import { shortMoment } from '../wording.ts'
import type { Connection } from './types.ts'
import { useLive } from './use-live.ts'

type Reading = Connection['round'][number]

const FLAWS = { flat: 'No signal', clipped: 'Clipped', settling: 'Still settling' }

const emit = defineEmits<{ close: [] }>()
const live = useLive()
const { assetId } = live
const inputs = computed(() =>
  live.setUp.sources.flatMap((source) => {
    if ('channels' in source) return source.channels.map(({ sensor }) => sensor)
    return source.kind === 'rig' ? ['input-horizontal'] : []
  }),
)
const sensor = ref(inputs.value[0])
const added = ref('')
const measuring = ref<string | null>(null)

const rows = computed(() =>
  live.setUp.points.map((point) => ({
    point,
    reading: live.connection?.round.find((one) => one.point === point),
  })),
)
const taken = computed(() => live.connection?.round.length ?? 0)
const next = computed(() => rows.value.find(({ reading }) => !reading)?.point)

function text(figures: Reading['now'], { unit }: Reading): string {
  if (figures.flaw) return FLAWS[figures.flaw]
  const velocity = figures.velocityMmPerS !== null && `${figure(figures.velocityMmPerS)} mm/s`
  const parts = [
    `${figure(figures.rms)} ${unitName(unit)}`,
    velocity,
    figures.zone && `zone ${figures.zone}`,
  ]
  return parts.filter(Boolean).join(' · ')
}

const change = ({ now, last }: Reading) =>
  last && !last.flaw && !now.flaw ? `${figure(now.rms / last.rms, 2)} ×` : ''

async function measure(point: string) {
  measuring.value = point
  await live.act(() => api.monitoring.measurePoint({ assetId, point, sensor: sensor.value }))
  measuring.value = null
}

async function add() {
  if (await live.save({ points: [...live.setUp.points, added.value] })) added.value = ''
}

const remove = (point: string) =>
  live.save({ points: live.setUp.points.filter((one) => one !== point) })

async function end(save: boolean) {
  if (await live.act(() => api.monitoring.endRound({ assetId, save }))) emit('close')
}
</script>

<template>
  <PanelBox title="Round">
    <template #header>
      <ChoiceField
        v-if="inputs.length > 1"
        v-model="sensor"
        label="The portable sensor’s input"
        bare
        :choices="inputs.map((name) => [name, name] as const)"
      />
      <NButton class="pushed" size="small" @click="end(false)">{{
        taken > 0 ? 'Discard' : 'Close'
      }}</NButton>
      <NButton
        size="small"
        :type="next ? 'default' : 'primary'"
        :disabled="taken === 0 || !!measuring"
        @click="end(true)"
        >Save the round</NButton
      >
    </template>
    <p v-if="rows.length === 0" class="muted">
      Name the points that you visit with the sensor, in order. They are remembered.
    </p>
    <p v-else-if="next" class="row" role="status">
      <span
        >Put the sensor on <strong>{{ next }}</strong>, and let the signal settle.</span
      >
      <NButton
        size="small"
        type="primary"
        :loading="!!measuring"
        @click="measuring || measure(next)"
        >Measure</NButton
      >
    </p>
    <p v-else role="status">Every point is measured. Save the round to store it.</p>
    <table v-if="rows.length > 0">
      <thead>
        <tr>
          <th>Point</th>
          <th>Now (RMS)</th>
          <th>Last time</th>
          <th class="number">Change</th>
          <th />
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ point, reading } in rows" :key="point">
          <th>{{ point }}</th>
          <td :class="{ caution: reading?.now.flaw }">
            {{ reading && text(reading.now, reading) }}
          </td>
          <td
            class="muted"
            :title="reading?.last?.time ? shortMoment(reading.last.time) : undefined"
          >
            {{ reading && (reading.last ? text(reading.last, reading) : 'First reading') }}
          </td>
          <td class="number">{{ reading && change(reading) }}</td>
          <td class="number">
            <NButton size="tiny" :disabled="!!measuring" @click="measure(point)">{{
              reading ? 'Measure again' : 'Measure here'
            }}</NButton>
            <NButton v-if="!reading" size="tiny" quaternary @click="remove(point)">Remove</NButton>
          </td>
        </tr>
      </tbody>
    </table>
    <form class="row" @submit.prevent="add">
      <TextField v-model="added" label="New point" bare placeholder="Such as motor drive end" />
      <NButton size="small" attr-type="submit" :disabled="!added.trim()">Add the point</NButton>
    </form>
  </PanelBox>
</template>
