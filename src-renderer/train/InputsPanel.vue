<script setup lang="ts">
import { computed, ref } from 'vue'
import ChoiceField from '../components/ChoiceField.vue'
import PanelBox from '../components/PanelBox.vue'
import { METHOD_NAMES } from '../wording.ts'
import InputPlot from './InputPlot.vue'
import SeenRegions from './SeenRegions.vue'
import type { Explanation } from './types.ts'

const { explanation } = defineProps<{ explanation: Explanation }>()

const chosen = ref(0)
const stretch = computed({
  get: () => Math.min(chosen.value, explanation.windows.shown.length - 1),
  set: (at) => (chosen.value = at),
})
const stretches = computed(() => {
  const { shown, count } = explanation.windows
  return shown.map((number, at) => [at, `Stretch ${number} of ${count}`] as const)
})
const hasWaveforms = computed(() => explanation.sensors.some(({ kind }) => kind !== 'thermal'))
</script>

<template>
  <PanelBox
    v-if="explanation.windows.count > 0"
    :title="`What the ${explanation.network === null ? 'model' : 'network'} sees`"
  >
    <template #header>
      <ChoiceField
        v-if="explanation.pictures.length > 0 && stretches.length > 1"
        v-model="stretch"
        class="pushed"
        label="Stretch of the record"
        bare
        :choices="stretches"
      />
    </template>
    <p v-if="explanation.method !== 'joint' && hasWaveforms" class="muted">
      The answer above is from “{{ METHOD_NAMES[explanation.method] }}”, which takes no GADF or
      MFCCs.
      {{
        explanation.network === null
          ? 'To see those, train with the method “Network (joint)”, under Advanced.'
          : 'These are the inputs of the network that was trained beside it.'
      }}
    </p>
    <div class="inputs">
      <InputPlot
        v-for="picture in explanation.pictures"
        :key="picture.sensor"
        :picture
        :stretch
        :explained="picture === explanation.pictures.find(({ kind }) => kind === picture.kind)"
      />
      <SeenRegions v-for="frame in explanation.frames" :key="frame.sensor" :frame />
    </div>
  </PanelBox>
</template>

<style scoped>
.inputs {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(260px, 1fr));
  gap: 14px;
}
.inputs:has(> :only-child) {
  grid-template-columns: 384px;
}
.inputs > * {
  display: grid;
  grid-template: auto 230px 1fr / minmax(0, 1fr);
  gap: 4px;
  margin: 0;
}
</style>
