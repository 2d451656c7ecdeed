<template>
  <div class="empty stack muted"><slot /></div>
</template>

<style scoped>
.empty {
  flex: 1;
  align-items: center;
  justify-content: center;
  max-width: 520px;
  margin: auto;
  padding: 28px 0;
  text-align: center;
}
</style>
