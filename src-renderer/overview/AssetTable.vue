<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive } from 'vue'
import { NO_AREA } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'
import { counted } from '../wording.ts'
import AssetRow from './AssetRow.vue'

const COLUMNS = [
  'Level',
  'Asset and main finding',
  'By when, and forecast',
  'Trend (× baseline, or °C)',
  'Alarms',
  'Last measured',
]

/** Beyond this many, one area's sound machines would push the next area's faults out of sight. */
const MANY = 20

const { assets, folds } = defineProps<{ assets: Asset[]; folds: boolean }>()
const unfolded = reactive(new Set<string | null>())

const isQuiet = ({ verdict, forecast, alarms }: Asset) =>
  verdict.level === 0 &&
  !verdict.overrule &&
  verdict.cautions.length === 0 &&
  !forecast &&
  alarms.open === 0

/** The assets come worst first, and so the areas do too. */
const areas = computed(() =>
  [...Map.groupBy(assets, ({ area }) => area)].map(([area, members]) => {
    const quiet = folds && assets.length > MANY ? members.filter(isQuiet) : []
    const shown = unfolded.has(area) ? members : members.filter((one) => !quiet.includes(one))
    return { area, count: members.length, quiet: quiet.length, shown }
  }),
)

const toggle = (area: string | null) => unfolded.delete(area) || unfolded.add(area)
</script>

<template>
  <div class="table" role="table" aria-label="Assets by area">
    <div class="head small muted" role="row">
      <span v-for="name in COLUMNS" :key="name" role="columnheader">{{ name }}</span>
    </div>
    <div v-for="{ area, count, quiet, shown } in areas" :key="area ?? ''" role="rowgroup">
      <div v-if="area || areas.length > 1 || quiet > 0" class="area" role="row">
        <h2 class="clipped" role="rowheader">
          {{ area ?? NO_AREA }}
          <span class="small muted">{{ counted(count, 'asset') }}</span>
        </h2>
        <span v-if="quiet > 0" class="pushed" role="cell">
          <NButton size="tiny" quaternary :aria-expanded="unfolded.has(area)" @click="toggle(area)">
            {{ unfolded.has(area) ? 'Hide' : 'Show' }} {{ quiet }} normal
          </NButton>
        </span>
      </div>
      <AssetRow v-for="asset in shown" :key="asset.id" :asset />
    </div>
  </div>
</template>

<style scoped>
.table {
  --columns: 112px minmax(0, 1fr) minmax(0, 220px) 186px 62px 134px;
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
.area {
  display: flex;
  align-items: center;
  padding: 5px 14px;
  border-top: 1px solid var(--line);
  background: var(--raised);
}
h2 span {
  margin-left: 6px;
  font-weight: 400;
}
</style>
