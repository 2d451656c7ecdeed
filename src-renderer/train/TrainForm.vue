<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, ref } from 'vue'
import type { Asset } from '../api/types.ts'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useTraining } from '../stores/training.ts'
import { whole } from '../wording.ts'
import { defaultAdvanced, optionsOf, sensorsOf } from './advanced.ts'
import AdvancedFields from './AdvancedFields.vue'
import ClassName from './ClassName.vue'
import LikeMachines from './LikeMachines.vue'
import TargetChoice from './TargetChoice.vue'
import { useLesson } from './use-lesson.ts'

const { asset } = defineProps<{ asset: Asset; busy: boolean }>()
const training = useTraining()

const { target, readiness, ready, sensors } = useLesson(() => asset)
const advanced = ref(defaultAdvanced())
const fresh = ref(false)
const others = ref<number[]>([])

const isShared = computed(() => others.value.length > 0)
/** The other machines may have the labels that this one lacks. */
const obstacle = computed(() => (isShared.value ? null : ready.value?.obstacle))
const isValid = computed(() => !Object.values(advanced.value).includes(NaN))
const used = computed(() => sensorsOf(advanced.value, sensors.value))

function train() {
  const options = optionsOf(advanced.value, sensors.value, target.value)
  const request = { ...options, assetId: asset.id, target: target.value }
  return isShared.value
    ? training.share({ ...request, others: others.value })
    : training.train({ ...request, fresh: fresh.value })
}
</script>

<template>
  <PanelBox title="Train a model">
    <TargetChoice v-model="target" :asset-id="asset.id" :obstacle />
    <WaitingNote v-if="readiness.failure" :of="readiness" />
    <p v-if="isShared">
      One model learns from these machines’ labels, and becomes the {{ target }} model of each. It
      is tested on each labelled machine in turn, which takes a while.
    </p>
    <div v-else-if="ready && !obstacle" class="classes">
      <h3 class="row">Learns from<span class="pushed">Measurements</span></h3>
      <p v-for="(name, at) in ready.classes" :key="name" class="row">
        <ClassName :name /><span class="pushed number">{{ whole(ready.counts[at]) }}</span>
      </p>
    </div>
    <NCheckbox v-if="!isShared && asset.models[target] !== null" v-model:checked="fresh">
      Start afresh <span class="small muted">(not from the last run)</span>
    </NCheckbox>
    <NButton type="primary" :disabled="busy || !ready || !!obstacle || !isValid" @click="train">{{
      isShared ? `Train for ${others.length + 1} machines` : 'Train'
    }}</NButton>
    <LikeMachines
      v-model="others"
      :asset-id="asset.id"
      :sensors="used"
      :busy="busy || !isValid"
      @share="train"
    />
    <AdvancedFields v-model="advanced" :sensors :target :is-shared />
  </PanelBox>
</template>

<style scoped>
.classes {
  display: grid;
  gap: 2px;
  max-height: 260px;
  overflow-y: auto;
}
</style>
