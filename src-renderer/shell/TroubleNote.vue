<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { computed } from 'vue'
import { usePlant } from '../stores/plant.ts'
import { go } from './route.ts'

const plant = usePlant()
const failure = computed(() => plant.trouble ?? plant.stalled)
</script>

<template>
  <NAlert v-if="failure" class="trouble" type="error" :title="failure.reason">
    <p v-if="plant.assets">What is shown may be out of date.</p>
    <p>{{ failure.remedy }}</p>
    <p class="row">
      <NButton size="small" @click="plant.refresh">Try again</NButton>
      <NButton size="small" @click="go('workspace')">Backups and the log</NButton>
    </p>
  </NAlert>
</template>

<style scoped>
.trouble {
  margin: 12px 16px;
  overflow-wrap: anywhere;
}
.row {
  margin-top: 8px;
}
</style>
