<script setup lang="ts">
import { computed } from 'vue'
import { NO_AREA } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'
import { counted } from '../wording.ts'
import AssetRow from './AssetRow.vue'

const COLUMNS = [
  'Level',
  'Asset and main finding',
  'By when, and forecast',
  'Trend',
  'Last measured',
]

const { assets } = defineProps<{ assets: Asset[] }>()
/** The assets come worst first, and so the areas do too. */
const areas = computed(() => Map.groupBy(assets, ({ area }) => area))
</script>

<template>
  <div class="table" role="table" aria-label="Assets by area">
    <div class="head small muted" role="row">
      <span v-for="name in COLUMNS" :key="name" role="columnheader">{{ name }}</span>
    </div>
    <div v-for="[area, members] in areas" :key="area ?? ''" role="rowgroup">
      <div v-if="area || areas.size > 1" class="area" role="row">
        <h2 class="clipped" role="rowheader">
          {{ area ?? NO_AREA }}
          <span class="small muted">{{ counted(members.length, 'asset') }}</span>
        </h2>
      </div>
      <AssetRow v-for="asset in members" :key="asset.id" :asset />
    </div>
  </div>
</template>

<style scoped>
.table {
  --columns: 112px minmax(0, 1fr) minmax(0, 300px) 200px 150px;
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
.head {
  display: grid;
  grid-template-columns: var(--columns);
  gap: 14px;
  padding: 7px 14px;
}
.area {
  padding: 5px 14px;
  border-top: 1px solid var(--line);
  background: var(--raised);
}
.area span {
  margin-left: 6px;
  font-weight: 400;
}
</style>
