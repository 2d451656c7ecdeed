<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, shallowRef } from 'vue'
import {
  CAMERA_MODELS,
  MCC_RANGES_VOLTS,
  MOST_MILLIVOLTS_PER_UNIT,
} from '../../../src-main/api/constants.ts'
import type { CameraModel, Discovery } from '../../../src-main/api/constants.ts'
import { api } from '../../api/client.ts'
import ChoiceField from '../../components/ChoiceField.vue'
import NumberField from '../../components/NumberField.vue'
import TextField from '../../components/TextField.vue'
import { useNotices } from '../../stores/notices.ts'
import { mccChannel, type DraftOf } from './drafts.ts'
import InputRows from './InputRows.vue'

/** Of a USB-1608FS-Plus, for a set-up that is made before the device is at hand. */
const USUAL_INPUTS = 8

const draft = defineModel<DraftOf<'mcc' | 'camera'>>({ required: true })
const notices = useNotices()
const found = shallowRef<Discovery | null>(null)

const boards = computed(() => found.value?.devices.filter((one) => one.kind === 'mcc') ?? [])
const cameras = computed(() => found.value?.devices.filter((one) => one.kind === 'camera') ?? [])
const board = computed(() => {
  const serial = draft.value.kind === 'mcc' && draft.value.serial
  return boards.value.find((one) => !serial || one.serial === serial)
})
const note = computed(() => {
  const own = found.value?.devices.filter(({ kind }) => kind === draft.value.kind)
  const problem = found.value?.problems.find(({ kind }) => kind === draft.value.kind)
  if (own?.length) return `Found: ${own.map(({ name }) => name).join(', ')}.`
  if (problem) return `${problem.reason} ${problem.remedy}`
  return own ? 'None is plugged in. You can set it up now and plug it in later.' : 'Looking…'
})

async function look() {
  found.value = null
  const nothing = { devices: [], problems: [] }
  found.value = (await notices.attempt(() => api.monitoring.findDevices())) ?? nothing
  const [only, ...others] = cameras.value
  if (draft.value.kind === 'camera' && only && others.length === 0) draft.value.model = only.model
}
void look()

const anyOr = (devices: (readonly [string, string])[]) => [
  [null, 'The only one plugged in'] as const,
  ...devices,
]
</script>

<template>
  <div class="row">
    <p class="note muted" role="status">{{ note }}</p>
    <NButton size="tiny" :loading="!found" @click="look">Look again</NButton>
  </div>
  <template v-if="draft.kind === 'mcc'">
    <div class="fields">
      <ChoiceField
        v-model="draft.serial"
        label="Device"
        :choices="anyOr(boards.map(({ name, serial }) => [serial, `${name} ${serial}`]))"
      />
      <NumberField v-model="draft.rateHz" label="Sample rate" unit="Hz" />
    </div>
    <InputRows
      v-slot="{ channel }"
      v-model="draft.channels"
      :count="board?.inputs ?? USUAL_INPUTS"
      :make="mccChannel"
    >
      <NumberField
        v-model="channel.millivoltsPerUnit"
        label="Sensitivity × gain"
        :most="MOST_MILLIVOLTS_PER_UNIT"
        :unit="`mV/${channel.unit === 'unknown' ? 'unit' : channel.unit}`"
      />
      <ChoiceField
        v-model="channel.rangeVolts"
        label="Range"
        :choices="
          (board?.rangesVolts ?? MCC_RANGES_VOLTS).map((volts) => [volts, `±${volts} V`] as const)
        "
      />
    </InputRows>
    <p class="small muted">IEPE sensors need a conditioner. Ground the inputs that are not used.</p>
  </template>
  <div v-else class="fields">
    <ChoiceField
      v-model="draft.model"
      label="Model"
      :choices="Object.entries(CAMERA_MODELS) as [CameraModel, string][]"
    />
    <ChoiceField
      v-model="draft.device"
      label="Camera"
      :choices="anyOr(cameras.map(({ name, id }) => [id, `${name} (${id})`]))"
    />
    <TextField v-model="draft.sensor" label="Sensor name" />
  </div>
</template>

<style scoped>
.note {
  flex: 1;
}
</style>
