<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import ChoiceField from '../components/ChoiceField.vue'
import { whole } from '../wording.ts'
import { titleText } from './titles.ts'
import type { Browsing } from './types.ts'

const { browsing } = defineProps<{ browsing: Browsing }>()
/** From 1, in time order. */
const number = defineModel<number>({ required: true })

const nearby = computed(() =>
  browsing.nearby.map((title) => [title.number, titleText(title, browsing)] as const),
)
</script>

<template>
  <ChoiceField v-model="number" class="measurement" label="Measurement" bare :choices="nearby" />
  <NButton size="small" aria-label="Earlier measurement" :disabled="number === 1" @click="number--"
    >‹</NButton
  >
  <input
    v-model.number="number"
    type="range"
    min="1"
    :max="browsing.count"
    aria-label="Place in the history"
  />
  <NButton
    size="small"
    aria-label="Later measurement"
    :disabled="number === browsing.count"
    @click="number++"
    >›</NButton
  >
  <span class="small muted number">{{ whole(number) }} of {{ whole(browsing.count) }}</span>
</template>

<style scoped>
.measurement {
  width: 290px;
}
input {
  flex: 1;
  min-width: 60px;
  accent-color: var(--accent);
}
</style>
