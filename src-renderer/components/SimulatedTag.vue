<template>
  <span class="tag">Simulated data</span>
</template>

<style scoped>
.tag {
  flex: none;
  padding: 1px 7px;
  border: 1px solid;
  border-radius: 10px;
  color: var(--second);
  font-size: 11px;
  font-weight: 500;
  white-space: nowrap;
}
</style>
