<script setup lang="ts">
import LevelName from '../components/LevelName.vue'

/** A level or a condition. */
defineProps<{ name: number | string }>()
</script>

<template>
  <LevelName v-if="typeof name === 'number'" :level="name" />
  <span v-else>{{ name }}</span>
</template>
