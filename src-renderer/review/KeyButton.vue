<script setup lang="ts">
import { NButton } from 'naive-ui'

/** A button that shows the key which does the same. */
defineProps<{ letter: string }>()
</script>

<template>
  <NButton size="small" :aria-keyshortcuts="letter">
    <slot /><kbd aria-hidden="true">{{ letter }}</kbd>
  </NButton>
</template>

<style scoped>
kbd {
  margin-left: 7px;
  padding: 1px 4px;
  border: 1px solid;
  border-radius: 3px;
  font: inherit;
  font-size: 10px;
  opacity: 0.75;
}
</style>
