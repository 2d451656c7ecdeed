<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { TARGETS } from '../../src-main/api/constants.ts'
import MeasurementStepper from '../analyse/MeasurementStepper.vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'
import ChoiceField from '../components/ChoiceField.vue'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import { capitalised, METHOD_NAMES } from '../wording.ts'
import InfluencePanel from './InfluencePanel.vue'
import InputsPanel from './InputsPanel.vue'

const { asset } = defineProps<{ asset: Asset }>()

const number = ref(asset.measurements)
const inUse = () => asset.models.level ?? asset.models.condition
const modelId = ref(inUse())
// A training may end while this is open.
watch([() => asset.models.level, () => asset.models.condition], () => (modelId.value = inUse()))

const runs = useLatest(
  () => ({ assetId: asset.id }),
  api.training.runs,
  () => asset,
)
/** Those in use, and those that were trained beside them. */
const models = computed(() =>
  TARGETS.flatMap((wanted) => {
    const run = runs.current?.find(({ models }) =>
      models.some(({ id }) => id === asset.models[wanted]),
    )
    return (run?.models ?? []).map(({ id, target, method, active }) => {
      const text = `${capitalised(target)}: ${METHOD_NAMES[method]}${active ? ', in use' : ''}`
      return [id, text] as const
    })
  }),
)

const asked = () => modelId.value !== null && number.value > 0
const place = () => ({ assetId: asset.id, number: number.value })
const browsing = useLatest(() => asked() && place(), api.analysis.browse)
const explanation = useLatest(
  () => asked() && { ...place(), modelId: modelId.value! },
  api.experiments.explain,
)
</script>

<template>
  <PanelBox v-if="!asked()" title="Nothing to look inside yet">
    <EmptyNote>
      Train a model first, under Model. You can then see what it is given for any measurement, and
      how much each sensor moved its answer.
    </EmptyNote>
  </PanelBox>
  <div v-else class="stack">
    <div class="row">
      <MeasurementStepper v-if="browsing.answer" v-model="number" :browsing="browsing.answer" />
      <ChoiceField v-model="modelId" class="model" label="Model" bare :choices="models" />
    </div>
    <AwaitedAnswer v-slot="{ answer }" :of="explanation">
      <div class="stack">
        <InfluencePanel :explanation="answer" />
        <InputsPanel :explanation="answer" />
      </div>
    </AwaitedAnswer>
  </div>
</template>

<style scoped>
.model {
  width: 290px;
}
</style>
