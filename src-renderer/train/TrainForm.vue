<script setup lang="ts">
import { NAlert, NButton, NRadioButton, NRadioGroup } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { TARGETS, type Target } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset, TrainingRequest } from '../api/types.ts'
import { useAnswer } from '../api/use-answer.ts'
import PanelBox from '../components/PanelBox.vue'
import { link } from '../shell/route.ts'
import { whole } from '../wording.ts'
import { defaultAdvanced, optionsOf } from './advanced.ts'
import AdvancedFields from './AdvancedFields.vue'
import ClassName from './ClassName.vue'

const { asset } = defineProps<{ asset: Asset; busy: boolean }>()
const emit = defineEmits<{ train: [request: TrainingRequest] }>()

const target = ref<Target>('level')
const advanced = ref(defaultAdvanced())
const readiness = useAnswer(async () => {
  const ask = (target: Target) => api.training.readiness({ assetId: asset.id, target })
  const [level, condition] = await Promise.all(TARGETS.map(ask))
  return { level, condition }
})
const ready = computed(() => readiness.value?.[target.value])
const sensors = computed(() =>
  asset.sensors
    .filter(({ kind }) => kind === 'vibration' || kind === 'sound')
    .map(({ name }) => name),
)
const isValid = computed(() => !Object.values(advanced.value).includes(NaN))

watch(
  readiness,
  (first) => first?.level.obstacle && !first.condition.obstacle && (target.value = 'condition'),
  { once: true },
)

const train = () =>
  emit('train', {
    ...optionsOf(advanced.value, sensors.value, target.value),
    assetId: asset.id,
    target: target.value,
  })
</script>

<template>
  <PanelBox title="Train a model">
    <NRadioGroup v-model:value="target" class="target" name="target" size="small">
      <NRadioButton value="level">Level: how bad</NRadioButton>
      <NRadioButton value="condition">Condition: what</NRadioButton>
    </NRadioGroup>
    <NAlert v-if="ready?.obstacle" type="info" :show-icon="false">
      {{ ready.obstacle.reason }} {{ ready.obstacle.remedy }}
      <a :href="link('label', asset.id)">Go to Label</a>
    </NAlert>
    <div v-else-if="ready" class="classes">
      <h3 class="row">Learns from<span class="pushed">Measurements</span></h3>
      <p v-for="(name, at) in ready.classes" :key="name" class="row">
        <ClassName :name /><span class="pushed number">{{ whole(ready.counts[at]) }}</span>
      </p>
    </div>
    <NButton
      type="primary"
      :disabled="busy || !ready || !!ready.obstacle || !isValid"
      @click="train"
      >Train</NButton
    >
    <AdvancedFields v-model="advanced" :sensors :target />
  </PanelBox>
</template>

<style scoped>
.target {
  display: flex;
}
.target > :deep(label) {
  flex: 1;
  text-align: center;
}
.classes {
  display: grid;
  gap: 2px;
  max-height: 240px;
  overflow-y: auto;
}
</style>
