<script setup lang="ts">
import { NButton } from 'naive-ui'
import { whole } from '../wording.ts'

defineProps<{ count: number; pageSize: number }>()
/** The place of the page's first row. */
const first = defineModel<number>({ required: true })
</script>

<template>
  <div v-if="count > pageSize" class="row">
    <span class="pushed small muted">
      {{ whole(first + 1) }}–{{ whole(Math.min(first + pageSize, count)) }} of {{ whole(count) }}
    </span>
    <NButton size="tiny" :disabled="first === 0" @click="first -= pageSize">Previous</NButton>
    <NButton size="tiny" :disabled="first + pageSize >= count" @click="first += pageSize"
      >Next</NButton
    >
  </div>
</template>
