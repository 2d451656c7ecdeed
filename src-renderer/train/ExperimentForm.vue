<script setup lang="ts">
import { NAlert, NButton, NCheckbox } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import ChoiceField from '../components/ChoiceField.vue'
import NumberField from '../components/NumberField.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useTraining } from '../stores/training.ts'
import { COMPARISON_NAMES, duration } from '../wording.ts'
import { defaultAdvanced, optionsOf } from './advanced.ts'
import SensorChoice from './SensorChoice.vue'
import TargetChoice from './TargetChoice.vue'
import type { ExperimentRequest } from './types.ts'
import { useLesson } from './use-lesson.ts'

const { asset } = defineProps<{ asset: Asset; busy: boolean }>()
const training = useTraining()

const COMPARISONS = (['modalities', 'optimizers'] as const).map(
  (compare) => [compare, COMPARISON_NAMES[compare]] as const,
)

const { target, readiness, ready, sensors } = useLesson(() => asset)
const compare = ref<ExperimentRequest['compare']>(
  sensors.value.length > 1 ? 'modalities' : 'optimizers',
)
const advanced = ref(defaultAdvanced())
const folds = ref<number | null>(null)

const request = computed((): ExperimentRequest | null => {
  if ([folds.value, ...Object.values(advanced.value)].includes(NaN)) return null
  const options = optionsOf(advanced.value, sensors.value, target.value)
  const asked = { assetId: asset.id, target: target.value, compare: compare.value }
  return { ...options, ...asked, folds: folds.value ?? undefined }
})
const plan = useLatest(
  () => ready.value && !ready.value.obstacle && request.value,
  api.experiments.plan,
)
</script>

<template>
  <PanelBox title="Run an experiment">
    <TargetChoice v-model="target" :asset-id="asset.id" :obstacle="ready?.obstacle" />
    <WaitingNote v-if="readiness.failure" :of="readiness" />
    <ChoiceField v-model="compare" label="Compare" :choices="COMPARISONS" />
    <NAlert v-if="plan.failure" type="info" :show-icon="false">
      {{ plan.failure.reason }} {{ plan.failure.remedy }}
    </NAlert>
    <template v-else-if="plan.current">
      <p>{{ plan.current.variants.join(' · ') }}</p>
      <p class="muted">
        This takes a while: it trains {{ plan.current.networks }} networks<template
          v-if="plan.current.seconds"
          >, in up to about {{ duration(plan.current.seconds) }}</template
        >. The asset’s model stays as it is.
      </p>
    </template>
    <NButton type="primary" :disabled="busy || !plan.current" @click="training.experiment(request!)"
      >Run</NButton
    >
    <details>
      <summary>Advanced</summary>
      <div class="stack">
        <NCheckbox v-model:checked="advanced.published">Published preset (much slower)</NCheckbox>
        <SensorChoice v-model="advanced.leftOut" :sensors />
        <div class="halves">
          <NumberField v-model="folds" label="Folds" placeholder="5" />
          <NumberField v-model="advanced.epochs" label="Epochs" placeholder="Automatic" />
          <NumberField v-model="advanced.seed" label="Seed" placeholder="1" />
        </div>
      </div>
    </details>
  </PanelBox>
</template>
