<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive, ref, watch } from 'vue'
import {
  figure,
  SURFACE_CORRECTIONS,
  UNDER_A_THOUSAND,
  type Corrections,
} from '../../src-main/api/constants.ts'
import { api, withoutFlags } from '../api/client.ts'
import NumberField from '../components/NumberField.vue'
import PanelBox from '../components/PanelBox.vue'
import { usePlant } from '../stores/plant.ts'
import { forAsset, forFrame, keysFor, type Key } from './corrections.ts'
import { useThermal } from './use-thermal.ts'

const FIELDS: Record<Key, { label: string; unit?: string; factor?: number }> = {
  emissivity: { label: 'Emissivity' },
  reflectedC: { label: 'Reflected', unit: '°C' },
  distanceM: { label: 'Distance', unit: 'm' },
  airC: { label: 'Air', unit: '°C' },
  humidity: { label: 'Humidity', unit: '%', factor: 100 },
  windowTransmission: { label: 'Window passes', unit: '%', factor: 100 },
  cameraEmissivity: { label: 'Camera’s setting' },
}

const [thermal, plant] = [useThermal(), usePlant()]
const frame = computed(() => thermal.frame!)
const keys = computed(() => keysFor(frame.value.recorded))
const situation = computed(() => ({
  recorded: frame.value.recorded,
  asset: frame.value.corrections.asset,
}))
const inForce = computed(() => ({
  ...frame.value.corrections.asset,
  ...frame.value.corrections.frame,
}))
const hasOwn = computed(() => Object.keys(frame.value.corrections.frame).length > 0)
const isCorrected = computed(() => Object.keys(inForce.value).length > 0)

const takesEffect = computed(() =>
  frame.value.recorded
    ? isCorrected.value
    : SURFACE_CORRECTIONS.every((key) => key in inForce.value),
)

const shown = (key: Key, values: Corrections | null) =>
  values?.[key] === undefined ? null : Number(figure(values[key] * (FIELDS[key].factor ?? 1), 4))

/** An empty field keeps what the camera recorded. */
const typed = reactive({} as Record<Key, number | null>)
watch(
  () => JSON.stringify(inForce.value),
  () => (Object.keys(FIELDS) as Key[]).forEach((key) => (typed[key] = shown(key, inForce.value))),
  { immediate: true },
)
const given = computed(() => keys.value.filter((key) => typed[key] !== null))
const isReady = computed(() => {
  const isPartial =
    !frame.value.recorded && typed.emissivity !== null && given.value.length < keys.value.length
  const isChange = given.value.length > 0 || isCorrected.value
  return isChange && !isPartial && !given.value.some((key) => Number.isNaN(typed[key]))
})
const corrections = computed((): Corrections =>
  Object.fromEntries(given.value.map((key) => [key, typed[key]! / (FIELDS[key].factor ?? 1)])),
)

/** Of the frames that the last correction of them all did not reach. */
const notes = ref<string[]>([])

const toFrame = (corrections: Corrections) =>
  api.thermal.correctFrame({ frameId: frame.value.frameId, corrections })

async function toAsset(corrections: Corrections, fromFrameId?: number) {
  const made = await api.thermal.correctAsset({
    assetId: thermal.assetId,
    corrections,
    fromFrameId,
  })
  notes.value = made.notes.map(withoutFlags)
}

/** Finished temperatures have no field for the air here, so a stated one stays. */
function correctThis() {
  const airC = frame.value.recorded ? undefined : frame.value.corrections.frame.airC
  return toFrame({ airC, ...forFrame(corrections.value, situation.value) })
}

/** The fields hold this frame's own corrections, which become the asset's. */
const correctAll = () => toAsset(forAsset(corrections.value, situation.value), frame.value.frameId)

/** A model's answers from the old temperatures are gone, so they are asked for again. */
async function correct(call: () => Promise<unknown>) {
  notes.value = []
  if (await thermal.change(call)) await plant.reassess(thermal.assetId)
}
</script>

<template>
  <PanelBox title="Emissivity and surroundings">
    <template #header>
      <span class="pushed small muted">{{ takesEffect ? 'Corrected' : 'As recorded' }}</span>
    </template>
    <div class="values">
      <NumberField
        v-for="key in keys"
        :key
        v-model="typed[key]"
        :label="FIELDS[key].label"
        :unit="FIELDS[key].unit"
        :most="UNDER_A_THOUSAND"
        :placeholder="String(shown(key, frame.recorded) ?? '')"
      />
    </div>
    <p class="small muted">
      {{
        frame.recorded
          ? 'An empty field keeps the camera’s own value, shown in grey.'
          : 'This camera did not record the emissivity that it was set to. State all three to correct it, or empty the emissivity to go back.'
      }}
    </p>
    <div class="row">
      <NButton size="tiny" :disabled="!isReady" @click="correct(correctThis)"
        >Correct this frame</NButton
      >
      <NButton size="tiny" :disabled="!isReady" @click="correct(correctAll)"
        >Correct all frames</NButton
      >
      <NButton
        v-if="isCorrected"
        size="tiny"
        @click="correct(() => (hasOwn ? toFrame({}) : toAsset({})))"
        >{{ hasOwn ? 'Undo for this frame' : 'Undo for all frames' }}</NButton
      >
    </div>
    <p v-for="note in notes" :key="note" class="small caution" role="note">{{ note }}</p>
  </PanelBox>
</template>

<style scoped>
.values {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 6px 8px;
}
</style>
