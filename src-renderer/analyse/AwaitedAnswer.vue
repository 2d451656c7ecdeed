<script setup lang="ts" generic="Answer">
import { NButton, NSpin } from 'naive-ui'
import EmptyNote from '../components/EmptyNote.vue'
import type { Latest } from './use-latest.ts'

/** Shows an answer, faded while a newer one is on its way, or else why there is none. */
defineProps<{ of: Latest<Answer> }>()
</script>

<template>
  <div class="awaited" :aria-busy="of.pending">
    <slot v-if="of.answer" :answer="of.answer" />
    <EmptyNote v-else-if="of.failure">
      <p role="alert">
        {{ of.failure.reason }} {{ of.failure.cancelled ? '' : of.failure.remedy }}
      </p>
      <NButton size="tiny" @click="of.ask">Try again</NButton>
    </EmptyNote>
    <EmptyNote v-else-if="of.pending"><NSpin size="small" /></EmptyNote>
  </div>
</template>

<style scoped>
.awaited {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
}
.awaited[aria-busy='true'] {
  opacity: 0.45;
  transition: opacity 0.1s 0.15s;
}
</style>
