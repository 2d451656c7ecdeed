<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import type { Asset } from '../api/types.ts'
import { blindSpots } from '../asset/blind-spots.ts'
import AssetRow from './AssetRow.vue'

const COLUMNS = [
  'Level',
  'Asset, area and main finding',
  'By when, and forecast',
  'Trend',
  'Alarms',
  'Last measured',
]

/** Beyond this many, those with nothing to say are folded away. */
const MANY = 20

/** The assets come worst first, whatever their area. */
const { assets, folds } = defineProps<{ assets: Asset[]; folds: boolean }>()
const unfolded = ref(false)

function isQuiet(asset: Asset) {
  const { verdict, forecast, alarms } = asset
  const remarks = verdict.cautions.length + alarms.open + blindSpots(asset).length
  return verdict.level === 0 && !verdict.overrule && !forecast && remarks === 0
}

const parts = computed(() =>
  Object.groupBy(assets, (asset) =>
    folds && assets.length > MANY && isQuiet(asset) ? 'quiet' : 'shown',
  ),
)
</script>

<template>
  <div class="table" role="table" aria-label="Assets, worst first">
    <div class="head small muted" role="row">
      <span v-for="name in COLUMNS" :key="name" role="columnheader">{{ name }}</span>
    </div>
    <AssetRow v-for="asset in parts.shown" :key="asset.id" :asset />
    <div v-if="parts.quiet" class="fold" role="row">
      <span role="cell">
        <NButton size="tiny" quaternary :aria-expanded="unfolded" @click="unfolded = !unfolded">
          {{ unfolded ? 'Hide' : 'Show' }} {{ parts.quiet.length }} normal
        </NButton>
      </span>
    </div>
    <AssetRow v-for="asset in unfolded ? parts.quiet : []" :key="asset.id" :asset />
  </div>
</template>

<style scoped>
.table {
  --columns: 112px minmax(0, 1fr) minmax(0, 250px) 208px 62px 134px;
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
.head {
  display: grid;
  grid-template-columns: var(--columns);
  gap: 12px;
  padding: 7px 14px;
}
.fold {
  padding: 5px 14px;
  border-top: 1px solid var(--line);
  background: var(--raised);
}
</style>
