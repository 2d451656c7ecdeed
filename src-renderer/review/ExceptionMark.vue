<script setup lang="ts">
import { EXCEPTION_KINDS } from '../../src-main/api/constants.ts'
import LevelName from '../components/LevelName.vue'
import type { Exception } from './types.ts'

defineProps<{ exception: Exception; size?: number }>()
</script>

<template>
  <LevelName v-if="exception.kind === 'case'" :level="exception.level" :size />
  <span v-else class="caution kind">{{ EXCEPTION_KINDS[exception.kind] }}</span>
</template>

<style scoped>
.kind {
  white-space: nowrap;
}
</style>
