<script setup lang="ts">
import { useId } from 'vue'

/** A bare field's label is for screen readers only. */
defineProps<{ label: string; bare?: boolean; hint?: string; problem?: string }>()
const id = useId()
</script>

<template>
  <div class="field">
    <label :for="id" :class="bare ? 'unseen' : 'small muted'">{{ label }}</label>
    <slot :id />
    <p v-if="problem" class="small caution" role="alert">{{ problem }}</p>
    <p v-else-if="hint" class="small muted">{{ hint }}</p>
  </div>
</template>

<style scoped>
.field {
  position: relative;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px;
  align-content: start;
}
</style>
