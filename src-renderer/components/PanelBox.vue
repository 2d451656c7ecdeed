<script setup lang="ts">
defineProps<{ title: string }>()
</script>

<template>
  <section class="panel stack" :aria-label="title">
    <header class="row">
      <h2>{{ title }}</h2>
      <slot name="header" />
    </header>
    <slot />
  </section>
</template>

<style scoped>
.panel {
  gap: 8px;
  padding: 10px 14px 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
h2 {
  margin-right: 4px;
}
</style>
