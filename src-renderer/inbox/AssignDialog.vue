<script setup lang="ts">
import { computed, ref, useId } from 'vue'
import type { InboxAnswer, InboxQuestion } from '../../src-main/api/constants.ts'
import FormDialog from '../components/FormDialog.vue'
import TextField from '../components/TextField.vue'
import { usePlant } from '../stores/plant.ts'
import FileChoice from './FileChoice.vue'
import type { Inbox } from './use-inbox.ts'

const { question, sensors, answer } = defineProps<{
  question: InboxQuestion
  sensors: string[]
  answer: Inbox['answer']
}>()
const [plant, id] = [usePlant(), useId()]
const { kind, word, assets, files } = question
const isOfSensor = kind === 'unknown-sensor' || kind === 'no-sensor'
const asset = ref(assets.length === 1 ? assets[0] : '')
const sensor = ref('')
const isNew = ref(false)
const remembers = ref(word !== '' && !question.hasPictures)
// Pictures, and files that nothing names, are seldom all of one sensor.
const areMixed = question.hasPictures || (word === '' && kind !== 'conflict')
const chosen = ref(areMixed && files.length > 1 ? [] : files)

const names = computed(() => [
  ...new Set([
    ...assets,
    ...(plant.assets ?? []).flatMap((one) => (one.simulated ? [] : one.name)),
  ]),
])
const isKnown = (text: string, among: string[]) =>
  among.some((name) => name.toLowerCase() === text.trim().toLowerCase())
const meant = computed(() =>
  plant.assets?.find(
    ({ name, tag, simulated }) => !simulated && isKnown(asset.value, tag ? [name, tag] : [name]),
  ),
)
const canBeNew = computed(
  () => asset.value.trim() !== '' && !meant.value && !isKnown(asset.value, names.value),
)
const isComplete = computed(
  () =>
    (isOfSensor ? sensor : asset).value.trim() !== '' &&
    (remembers.value || chosen.value.length > 0),
)

function submit() {
  const [assetName, sensorName] = [asset, sensor].map(({ value }) => value.trim() || undefined)
  const given: InboxAnswer = {
    newAsset: isNew.value && canBeNew.value && !isOfSensor ? assetName : undefined,
  }
  if (!remembers.value) {
    given.file = {
      files: chosen.value,
      asset: isOfSensor ? undefined : assetName,
      sensor: sensorName,
    }
  } else if (isOfSensor) {
    given.rule = { kind: 'sensor', word, asset: assetName, sensor: sensorName! }
    if (!isKnown(sensorName!, sensors)) given.newSensor = sensorName
  } else given.rule = { kind: 'asset', word, asset: assetName! }
  return answer([{ ...given, tag: question.tag }])
}
</script>

<template>
  <FormDialog title="Assign the files" confirm="Assign" :submit :disabled="!isComplete">
    <p>{{ question.reason }}</p>
    <template v-if="!isOfSensor">
      <TextField
        v-model="asset"
        label="Asset"
        placeholder="Its name or tag"
        :hint="meant && [meant.name, meant.tag, meant.area].filter(Boolean).join(' · ')"
        :list="`${id}-assets`"
      />
      <label v-if="canBeNew">
        <input v-model="isNew" type="checkbox" /> Add “{{ asset.trim() }}” as a new asset
      </label>
    </template>
    <TextField
      v-if="isOfSensor || !remembers"
      v-model="sensor"
      label="Sensor or viewpoint"
      :placeholder="isOfSensor ? '' : 'As the files name it'"
      :hint="
        sensor.trim() && sensors.length > 0 && !isKnown(sensor, sensors)
          ? 'This will be a new one.'
          : undefined
      "
      :list="`${id}-sensors`"
    />
    <label v-if="word">
      <input v-model="remembers" type="checkbox" /> Remember that “{{ word }}” means this
    </label>
    <FileChoice v-if="!remembers" v-model="chosen" :files />
    <datalist :id="`${id}-assets`">
      <option v-for="name in names" :key="name" :value="name" />
    </datalist>
    <datalist :id="`${id}-sensors`">
      <option v-for="name in sensors" :key="name" :value="name" />
    </datalist>
  </FormDialog>
</template>
