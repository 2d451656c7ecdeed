<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed } from 'vue'
import { METHODS, takesNoise, type Optimizer, type Target } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'
import ChoiceField from '../components/ChoiceField.vue'
import NumberField from '../components/NumberField.vue'
import { METHOD_NAMES } from '../wording.ts'
import { choiceOf, defaultAdvanced, type Advanced } from './advanced.ts'
import SensorChoice from './SensorChoice.vue'

const { target, sensors } = defineProps<{
  sensors: Asset['sensors']
  target: Target
  isShared: boolean
}>()
const advanced = defineModel<Advanced>({ required: true })

const METHOD_CHOICES = [
  [null, 'Whichever does better'] as const,
  ...METHODS.map((method) => [method, METHOD_NAMES[method]] as const),
]
const OPTIMIZER_CHOICES: [Optimizer, string][] = [
  ['adam', 'Adam'],
  ['sgd', 'SGD'],
  ['adadelta', 'Adadelta'],
]

const changed = computed(() => JSON.stringify(advanced.value) !== JSON.stringify(defaultAdvanced()))
const choice = computed(() => choiceOf(advanced.value, sensors, target))
const noNetwork = computed(() => {
  const { method, preset } = choice.value
  return method === 'spectral' || (method === 'mvda' && !preset)
})

function setPublished(published: boolean) {
  // Only the paper on levels has five folds.
  Object.assign(advanced.value, {
    published,
    fiveFold: published && choice.value.method === 'joint',
  })
}
</script>

<template>
  <details>
    <summary>Advanced <span v-if="changed" class="muted">(changed)</span></summary>
    <div class="stack">
      <ChoiceField v-model="advanced.method" label="Method" :choices="METHOD_CHOICES" />
      <NCheckbox v-if="!isShared" v-model:checked="advanced.fiveFold"
        >Five-fold test (slower, surer)</NCheckbox
      >
      <NCheckbox :checked="advanced.published" @update:checked="setPublished"
        >Published preset (much slower)</NCheckbox
      >
      <SensorChoice v-model="advanced.leftOut" :sensors />
      <div class="halves">
        <ChoiceField
          v-model="advanced.optimizer"
          label="Optimizer"
          :choices="OPTIMIZER_CHOICES"
          :disabled="noNetwork"
        />
        <NumberField
          v-model="advanced.learningRate"
          label="Learning rate"
          placeholder="Automatic"
          :disabled="noNetwork"
        />
        <NumberField
          v-model="advanced.epochs"
          label="Epochs"
          placeholder="Automatic"
          :disabled="noNetwork"
        />
        <NumberField v-model="advanced.seed" label="Seed" placeholder="1" />
      </div>
      <NumberField
        v-if="takesNoise(choice)"
        v-model="advanced.snrDb"
        label="Added noise, signal to noise (dB)"
        :placeholder="advanced.published ? 'None' : 'Down to −6'"
      />
      <NButton v-if="changed" size="tiny" @click="advanced = defaultAdvanced()"
        >Back to the defaults</NButton
      >
    </div>
  </details>
</template>

<style scoped>
.halves {
  gap: 8px;
}
</style>
