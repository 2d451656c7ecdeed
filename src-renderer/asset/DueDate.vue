<script setup lang="ts">
import { computed } from 'vue'
import { dueText, type Deadline } from '../../src-main/api/constants.ts'
import { shortDay } from '../wording.ts'

const { verdict } = defineProps<{ verdict: Deadline }>()
const text = computed(() => dueText(verdict, shortDay))
const isLate = computed(
  () => !verdict.awaitsCheck && (verdict.level === 3 || (verdict.dueBy ?? Infinity) < Date.now()),
)
</script>

<template>
  <span v-if="text" :class="{ caution: isLate }">{{ text }}</span>
  <slot v-else />
</template>
