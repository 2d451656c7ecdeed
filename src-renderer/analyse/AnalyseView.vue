<script setup lang="ts">
import type { Asset } from '../api/types.ts'

defineProps<{ asset: Asset }>()
</script>

<template>
  <div>{{ asset.name }}</div>
</template>
