<script setup lang="ts">
import { NButton } from 'naive-ui'

/** A button that shows the key that presses it. */
defineProps<{ shortcut: string }>()
</script>

<template>
  <NButton :aria-keyshortcuts="shortcut"
    ><kbd aria-hidden="true">{{ shortcut }}</kbd
    ><slot
  /></NButton>
</template>

<style scoped>
kbd {
  margin-right: 7px;
  padding: 2px 5px;
  border: 1px solid;
  border-radius: 4px;
  font: inherit;
  font-size: 11px;
  opacity: 0.75;
}
</style>
