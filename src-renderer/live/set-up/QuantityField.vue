<script setup lang="ts">
import { computed } from 'vue'
import type { Input } from '../../../src-main/api/constants.ts'
import ChoiceField from '../../components/ChoiceField.vue'
import { QUANTITIES } from './drafts.ts'

/** `unstated` names the choice of stating nothing, where there is one. */
const { unstated } = defineProps<{ label: string; unstated?: string }>()
const stated = defineModel<Partial<Pick<Input, 'kind' | 'unit'>>>({ required: true })
const emit = defineEmits<{ changed: [unitBefore: Input['unit'] | undefined] }>()

const chosen = computed({
  get: () =>
    QUANTITIES.findIndex(
      ({ kind, unit }) => kind === stated.value.kind && unit === stated.value.unit,
    ),
  set(at) {
    const before = stated.value.unit
    Object.assign(stated.value, { kind: QUANTITIES[at]?.kind, unit: QUANTITIES[at]?.unit })
    emit('changed', before)
  },
})
const choices = computed(() => [
  ...(unstated ? [[-1, unstated] as const] : []),
  ...QUANTITIES.map(({ title }, at) => [at, title] as const),
])
</script>

<template>
  <ChoiceField v-model="chosen" :label :choices />
</template>
