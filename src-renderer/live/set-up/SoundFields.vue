<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue'
import {
  MOST_MILLIVOLTS_PER_UNIT,
  unitFactor,
  unitName,
  type SoundChannel,
  type Unit,
} from '../../../src-main/api/constants.ts'
import { api, CallFailed } from '../../api/client.ts'
import ChoiceField from '../../components/ChoiceField.vue'
import NumberField from '../../components/NumberField.vue'
import { listCards, openCard } from '../sound/open-card.ts'
import type { DraftOf } from './drafts.ts'
import InputRows from './InputRows.vue'

const draft = defineModel<DraftOf<'sound'>>({ required: true })
const cards = shallowRef<MediaDeviceInfo[]>([])
const inputs = ref(2)
const problem = ref('')
const named = shallowRef<Awaited<ReturnType<typeof api.monitoring.calibrationInName>>>(null)

const chosen = computed({
  get: () => cards.value.find(({ label }) => label === draft.value.label)?.deviceId,
  set: (id) => choose(cards.value.find(({ deviceId }) => deviceId === id)!).catch(show),
})

function show(error: Error) {
  problem.value =
    error instanceof CallFailed ? `${error.failure.reason} ${error.failure.remedy}` : error.message
  return null
}

/** A conditioner's volts still need the sensor's own sensitivity, so they are left to be stated. */
function make(input: number): SoundChannel {
  if (!named.value)
    return { input, sensor: `microphone ${input}`, kind: 'sound', unit: 'unknown', fullScale: 1 }
  const fullScale = named.value.unit === 'g' ? named.value.fullScales[input] : NaN
  return { input, sensor: `accelerometer ${input}`, kind: 'vibration', unit: 'g', fullScale }
}

async function choose({ deviceId, label }: MediaDeviceInfo) {
  problem.value = ''
  const card = await openCard({ deviceId, label })
  card.track.stop()
  named.value = await api.monitoring.calibrationInName({ label }).catch(show)
  inputs.value = card.inputs
  Object.assign(draft.value, { deviceId, label, rateHz: card.rateHz, channels: [make(0)] })
}

/** A full scale that does not convert into the new unit has to be stated again. */
function rescale(channel: SoundChannel, before: Unit) {
  const factor = unitFactor(before, channel.unit) ?? NaN
  channel.fullScale = channel.unit === 'unknown' ? 1 : channel.fullScale * factor
}

const millivolts = ({ input }: SoundChannel) => 1000 * named.value!.fullScales[input]

async function start() {
  cards.value = await listCards()
  const { label } = draft.value
  if (cards.value.length === 0) problem.value = 'No sound device is plugged in.'
  if (label) named.value = await api.monitoring.calibrationInName({ label })
}
start().catch(show)
</script>

<template>
  <ChoiceField
    v-model="chosen"
    label="Device"
    :problem
    :choices="cards.map(({ deviceId, label }) => [deviceId, label] as const)"
  />
  <template v-if="draft.deviceId">
    <p class="muted">
      It runs at {{ draft.rateHz }} Hz, with gain control and noise filters off.
      <template v-if="named">
        Calibration read from {{ named.model }} no. {{ named.serial
        }}{{ named.date ? `, of ${named.date}` : '' }}.
      </template>
      The system’s input gain scales the signal, so check it against a calibrator once connected.
    </p>
    <InputRows
      v-slot="{ channel }"
      :key="draft.deviceId"
      v-model="draft.channels"
      :count="inputs"
      :make
      @unit-changed="rescale"
    >
      <NumberField
        v-if="named?.unit === 'V'"
        :model-value="Number((millivolts(channel) / channel.fullScale).toPrecision(12))"
        label="The sensor’s sensitivity"
        :most="MOST_MILLIVOLTS_PER_UNIT"
        :unit="`mV/${unitName(channel.unit)}`"
        @commit="channel.fullScale = millivolts(channel) / $event"
      />
      <NumberField
        v-else-if="channel.unit !== 'unknown'"
        v-model="channel.fullScale"
        label="Full scale, peak"
        :unit="channel.unit"
      />
    </InputRows>
  </template>
</template>
