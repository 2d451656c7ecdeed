<script setup lang="ts">
defineProps<{ figures: Record<string, string> }>()
</script>

<template>
  <dl>
    <div v-for="(value, name) in figures" :key="name">
      <dt class="small muted">{{ name }}</dt>
      <dd>{{ value }}</dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-auto-columns: 1fr;
  grid-auto-flow: column;
  gap: 10px;
}
div {
  padding: 8px 12px;
  border-radius: 6px;
  background: var(--raised);
}
dd {
  font-size: 22px;
  font-weight: 600;
  line-height: 1.25;
}
</style>
