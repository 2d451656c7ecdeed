<template>
  <strong class="small">✓ In use</strong>
</template>

<style scoped>
strong {
  color: var(--accent);
  white-space: nowrap;
}
</style>
