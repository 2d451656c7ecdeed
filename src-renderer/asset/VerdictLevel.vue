<script setup lang="ts">
import type { ListedAsset } from '../api/types.ts'
import LevelName from '../components/LevelName.vue'

/** An asset's level wherever it shows, so that none hides an overrule or passes for current. */
defineProps<{ verdict: ListedAsset['verdict']; size?: number }>()
</script>

<template>
  <span v-if="verdict.updating && verdict.level === null" class="muted">Updating…</span>
  <span v-else>
    <LevelName :level="verdict.level" :size />{{ ' ' }}
    <span v-if="verdict.updating" class="tag muted">updating…</span>
    <span v-else-if="verdict.overrule" class="tag overruled" :title="verdict.reasons[0]"
      >overruled</span
    >
  </span>
</template>

<style scoped>
.tag {
  display: inline-block;
  font-size: 11px;
  font-weight: 500;
}
.overruled {
  padding: 0 5px;
  border: 1px solid;
  border-radius: 8px;
  color: var(--warning);
  line-height: 14px;
}
</style>
