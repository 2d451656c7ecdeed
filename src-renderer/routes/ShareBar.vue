<script setup lang="ts">
/** How much is done, and beside it how much was passed over. Its numbers stand next to it. */
defineProps<{ done: number; lost: number; all: number }>()
</script>

<template>
  <div class="bar" aria-hidden="true">
    <span class="done" :style="{ width: `${(100 * done) / (all || 1)}%` }" />
    <span class="lost" :style="{ width: `${(100 * lost) / (all || 1)}%` }" />
  </div>
</template>

<style scoped>
.bar {
  display: flex;
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--line);
}
.done {
  background: var(--accent);
}
.lost {
  background: repeating-linear-gradient(135deg, var(--warning) 0 3px, transparent 3px 5px);
}
</style>
