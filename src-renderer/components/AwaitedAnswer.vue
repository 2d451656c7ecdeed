<script setup lang="ts" generic="Answer">
import type { Latest } from '../api/use-latest.ts'
import WaitingNote from './WaitingNote.vue'

/** Shows an answer, faded while that to a new request is on its way, or else why there is none. */
defineProps<{ of: Latest<Answer> }>()
</script>

<template>
  <div class="awaited" :class="{ outdated: of.answer && !of.current }" :aria-busy="of.pending">
    <slot v-if="of.answer" :answer="of.answer" />
    <WaitingNote v-else-if="of.failure || of.pending" :of />
  </div>
</template>

<style scoped>
.awaited {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
}
</style>
