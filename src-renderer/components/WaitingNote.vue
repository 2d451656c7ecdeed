<script setup lang="ts">
import { NButton, NSpin } from 'naive-ui'
import type { Failure } from '../api/types.ts'
import EmptyNote from './EmptyNote.vue'

/** Stands in for an answer: it spins until that comes, or says why it did not. */
defineProps<{ of: { failure: Failure | null; ask: () => unknown } }>()
</script>

<template>
  <EmptyNote>
    <template v-if="of.failure">
      <p role="alert">
        {{ of.failure.reason }} {{ of.failure.cancelled ? '' : of.failure.remedy }}
      </p>
      <NButton size="tiny" @click="of.ask()">Try again</NButton>
    </template>
    <NSpin v-else size="small" />
  </EmptyNote>
</template>
