<script setup lang="ts">
import { TALLIES, type Tally } from '../../src-main/api/constants.ts'
import type { ListedAsset } from '../api/types.ts'
import LevelName from '../components/LevelName.vue'
import { whole } from '../wording.ts'

defineProps<{ assets: ListedAsset[] }>()
const chosen = defineModel<Tally | null>({ required: true })
</script>

<template>
  <div class="tally" role="group" aria-label="Show only">
    <button
      v-for="tile in TALLIES"
      :key="tile.name"
      :aria-pressed="chosen === tile"
      @click="chosen = chosen === tile ? null : tile"
    >
      <strong>{{ whole(assets.filter(tile.holds).length) }}</strong>
      <LevelName v-if="tile.level !== undefined" :level="tile.level" />
      <span v-else :class="{ caution: tile.warns && assets.some(tile.holds) }">{{
        tile.name
      }}</span>
    </button>
  </div>
</template>

<style scoped>
.tally {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
}
button {
  display: flex;
  flex: auto;
  align-items: baseline;
  gap: 6px;
  padding: 7px 8px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
  color: inherit;
  font: inherit;
  cursor: pointer;
}
button:hover {
  border-color: var(--edge);
}
button[aria-pressed='true'] {
  border-color: var(--accent);
  background: color-mix(in srgb, var(--accent) 17%, var(--panel));
}
strong {
  font-size: 19px;
  font-variant-numeric: tabular-nums;
}
</style>
