<script setup lang="ts">
import { computed } from 'vue'
import { dueText } from '../../src-main/api/constants.ts'
import type { ListedAsset } from '../api/types.ts'
import { shortDay } from '../wording.ts'

const { verdict } = defineProps<{
  verdict: Pick<ListedAsset['verdict'], 'level' | 'since' | 'dueBy'>
}>()
const text = computed(() => dueText(verdict, shortDay))
const isLate = computed(() => verdict.level === 3 || (verdict.dueBy ?? Infinity) < Date.now())
</script>

<template>
  <span v-if="text" :class="{ caution: isLate }">{{ text }}</span>
  <slot v-else />
</template>
