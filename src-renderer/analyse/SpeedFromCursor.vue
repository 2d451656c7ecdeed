<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { figure } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import { useBench } from './use-bench.ts'

const { hz, shaftRatio } = defineProps<{ hz: number; shaftRatio: number }>()
const bench = useBench()

const ORDERS = [1, 2, 3, 4, 5, 6].map((order) => [order, `A is ${order}×`] as const)
const order = ref(1)
const rpm = computed(() => Number(figure((60 * hz) / order.value / shaftRatio, 5)))
</script>

<template>
  <ChoiceField v-model="order" label="Order of the cursor" bare :choices="ORDERS" />
  <NButton size="small" title="For this measurement only" @click="bench.setSpeed(rpm)"
    >Set {{ rpm }} rpm</NButton
  >
</template>
