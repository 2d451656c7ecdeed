<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed } from 'vue'
import { FAULT_TITLES, FAULTS } from '../../src-main/api/constants.ts'
import type { RigControls } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import ChoiceField from '../components/ChoiceField.vue'
import { useLive } from './use-live.ts'

const { controls } = defineProps<{ controls: RigControls }>()
const live = useLive()

const shares = (name: string, values: number[]) =>
  values.map((share) => [share, `${name} ${Math.round(100 * share)}%`] as const)

const FAULT_CHOICES = [
  [null, 'No fault'] as const,
  ...FAULTS.map((fault) => [fault, FAULT_TITLES[fault]] as const),
]
const SEVERITIES = shares('Severity', [0.2, 0.4, 0.6, 0.8, 1])
const LOADS = shares('Load', [0.25, 0.5, 0.75, 0.95, 1.2])
const BREAKS = [
  ['{}', 'Sensors in order'],
  ['{"input-vertical":"dead"}', 'Dead accelerometer'],
  ['{"input-vertical":"clipping"}', 'Clipping accelerometer'],
  ['{"output-sound":"dead"}', 'Dead microphone'],
] as const

const change = (changes: Partial<RigControls>) =>
  live.act(() => api.monitoring.controlRig({ assetId: live.assetId, controls: changes }))

const control = <Key extends keyof RigControls>(key: Key) =>
  computed({ get: () => controls[key], set: (value) => change({ [key]: value }) })

const [fault, severity, load] = [control('fault'), control('severity'), control('load')]
const [running, unplugged] = [control('running'), control('unplugged')]
const broken = computed({
  get: () => JSON.stringify(controls.broken),
  set: (text) => change({ broken: JSON.parse(text) }),
})
</script>

<template>
  <section class="row" aria-label="Simulated gearbox">
    <strong>Simulated gearbox</strong>
    <ChoiceField v-model="fault" label="Simulated fault" bare :choices="FAULT_CHOICES" />
    <ChoiceField
      v-model="severity"
      label="Severity"
      bare
      :choices="SEVERITIES"
      :disabled="!fault"
    />
    <ChoiceField v-model="load" label="Load" bare :choices="LOADS" />
    <ChoiceField v-model="broken" label="Broken sensor" bare :choices="BREAKS" />
    <NCheckbox v-model:checked="running">Running</NCheckbox>
    <NCheckbox v-model:checked="unplugged">Unplugged</NCheckbox>
  </section>
</template>

<style scoped>
section {
  padding: 5px 14px;
  border: 1px dashed var(--second);
  border-radius: 8px;
}
strong {
  margin-right: 6px;
  color: var(--second);
}
</style>
