<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, useTemplateRef, watch } from 'vue'
import type { ListedAsset } from '../api/types.ts'
import { blindSpots } from '../asset/blind-spots.ts'
import TablePager from '../components/TablePager.vue'
import { whole } from '../wording.ts'
import AssetRow from './AssetRow.vue'

const COLUMNS = [
  'Level',
  'Asset, area and main finding',
  'Tag, criticality',
  'By when, and forecast',
  'Trend',
  'Alarms',
  'Last measured',
]

/** Beyond this many, those with nothing to say are folded away. */
const MANY = 20
const PAGE_SIZE = 50

/** The assets come worst first, whatever their area. */
const { assets, folds } = defineProps<{ assets: ListedAsset[]; folds: boolean }>()
const unfolded = ref(false)

function isQuiet(asset: ListedAsset) {
  const { verdict, forecast, alarms } = asset
  const remarks = verdict.cautions.length + alarms.open + blindSpots(asset).length
  return verdict.level === 0 && !verdict.overrule && !forecast && remarks === 0
}

const parts = computed(() =>
  Object.groupBy(assets, (asset) =>
    folds && assets.length > MANY && isQuiet(asset) ? 'quiet' : 'shown',
  ),
)
const listed = computed(() => {
  const { shown = [], quiet = [] } = parts.value
  return unfolded.value ? [...shown, ...quiet] : shown
})

const table = useTemplateRef('table')
const first = ref(0)
watch(listed, ({ length }) => first.value < length || (first.value = 0))

function turnTo(place: number) {
  first.value = place
  table.value!.scrollIntoView()
}
</script>

<template>
  <div ref="table" class="table">
    <div role="table" aria-label="Assets, worst first">
      <div class="head small muted" role="row">
        <span v-for="name in COLUMNS" :key="name" role="columnheader">{{ name }}</span>
      </div>
      <AssetRow v-for="asset in listed.slice(first, first + PAGE_SIZE)" :key="asset.id" :asset />
    </div>
    <div v-if="parts.quiet || listed.length > PAGE_SIZE" class="foot row">
      <NButton
        v-if="parts.quiet"
        size="tiny"
        quaternary
        :aria-expanded="unfolded"
        @click="unfolded = !unfolded"
      >
        {{ unfolded ? 'Hide' : 'Show' }} {{ whole(parts.quiet.length) }} normal
      </NButton>
      <TablePager
        class="pushed"
        :model-value="first"
        :count="listed.length"
        :page-size="PAGE_SIZE"
        @update:model-value="turnTo"
      />
    </div>
  </div>
</template>

<style scoped>
.table {
  --columns: 104px minmax(0, 1fr) 90px minmax(0, 214px) 170px 58px 132px;
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
.head {
  display: grid;
  grid-template-columns: var(--columns);
  gap: 10px;
  padding: 7px 14px;
}
.foot {
  padding: 5px 14px;
  border-top: 1px solid var(--line);
  background: var(--raised);
}
</style>
