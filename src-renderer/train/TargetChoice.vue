<script setup lang="ts">
import { NAlert, NRadioButton, NRadioGroup } from 'naive-ui'
import type { Target } from '../../src-main/api/constants.ts'
import { link } from '../shell/route.ts'

defineProps<{ assetId: number; obstacle?: { reason: string; remedy: string } | null }>()
const target = defineModel<Target>({ required: true })
</script>

<template>
  <NRadioGroup v-model:value="target" class="target" name="target" size="small">
    <NRadioButton value="level">Level: how bad</NRadioButton>
    <NRadioButton value="condition">Condition: what</NRadioButton>
  </NRadioGroup>
  <NAlert v-if="obstacle" type="info" :show-icon="false">
    {{ obstacle.reason }} {{ obstacle.remedy }}
    <a :href="link('label', assetId)">Go to Label</a>
  </NAlert>
</template>

<style scoped>
.target {
  display: flex;
}
.target > :deep(label) {
  flex: 1;
  text-align: center;
}
</style>
