<script setup lang="ts">
import { NRadioButton, NRadioGroup } from 'naive-ui'
import { computed, ref } from 'vue'
import { whyUncompared } from '../../src-main/api/constants.ts'
import ChartCanvas from '../charts/ChartCanvas.vue'
import PanelBox from '../components/PanelBox.vue'
import { useTheme } from '../stores/theme.ts'
import CurveKey from '../thermal/CurveKey.vue'
import { COMPARISON_NAMES, counted, duration, shortMoment } from '../wording.ts'
import { bandOption } from './band-option.ts'
import ConfusionMatrices from './ConfusionMatrices.vue'
import type { Experiment } from './types.ts'
import VariantTable from './VariantTable.vue'

const { experiment } = defineProps<{ experiment: Experiment }>()
const theme = useTheme()

const heldBack = ref(true)
const variants = computed(() => experiment.outcome.variants)
const unscored = computed(() => whyUncompared(experiment.outcome))
const details = computed(() => {
  const { target, preset, epochs, seed } = experiment.options
  return [
    shortMoment(experiment.startedAt),
    target,
    `took ${duration(experiment.seconds)}`,
    preset && 'published preset',
    epochs && counted(epochs, 'epoch'),
    `seed ${seed}`,
  ]
    .filter(Boolean)
    .join(' · ')
})
</script>

<template>
  <PanelBox :title="COMPARISON_NAMES[experiment.options.compare]">
    <template #header
      ><span class="small muted">{{ details }}</span></template
    >
    <VariantTable v-if="!unscored" :variants :compare="experiment.options.compare" />
    <p class="meaning">
      <strong>{{ unscored ?? experiment.outcome.conclusion }}</strong>
      {{ experiment.outcome.meaning }}
    </p>
  </PanelBox>
  <PanelBox title="How they learned">
    <template #header>
      <NRadioGroup v-model:value="heldBack" class="pushed" name="curves" size="small">
        <NRadioButton :value="true">Held back as a check</NRadioButton>
        <NRadioButton :value="false">Learned from</NRadioButton>
      </NRadioGroup>
    </template>
    <div class="halves plots">
      <ChartCanvas
        v-for="quantity in ['loss', 'accuracy'] as const"
        :key="quantity"
        :label="`Each one’s ${quantity}`"
        :option="bandOption(variants, { quantity, heldBack }, theme.palette)"
      />
    </div>
    <p class="row">
      <CurveKey :curves="variants.map(({ name }) => ({ name, points: [] }))" />
      <span class="pushed small muted">Mean of the folds, ± one standard deviation.</span>
    </p>
  </PanelBox>
  <ConfusionMatrices :results="variants" :classes="experiment.outcome.classes" />
</template>

<style scoped>
.plots {
  grid-auto-rows: 200px;
}
</style>
