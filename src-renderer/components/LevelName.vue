<script setup lang="ts">
import { LEVELS } from '../../src-main/api/constants.ts'
import LevelMark from './LevelMark.vue'

defineProps<{ level: number | null; size?: number }>()
</script>

<template>
  <span class="level"
    ><LevelMark :level :size />{{ level === null ? 'No level' : LEVELS[level].name }}</span
  >
</template>

<style scoped>
.level {
  white-space: nowrap;
}
</style>
