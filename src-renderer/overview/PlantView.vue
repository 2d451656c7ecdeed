<script setup lang="ts">
import { NButton, NSpin } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import {
  DEMO,
  isOfSimulatedPlant,
  matchesSearch,
  type Tally,
} from '../../src-main/api/constants.ts'
import type { ListedAsset } from '../api/types.ts'
import NewAssetButton from '../asset/NewAssetButton.vue'
import EmptyNote from '../components/EmptyNote.vue'
import TextField from '../components/TextField.vue'
import RecordLiveButton from '../live/RecordLiveButton.vue'
import PlantReportButton from '../report/PlantReportButton.vue'
import { go } from '../shell/route.ts'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { counted } from '../wording.ts'
import AssetTable from './AssetTable.vue'
import DeadlinesDialog from './DeadlinesDialog.vue'
import DeletedAssets from './DeletedAssets.vue'
import DemoButton from './DemoButton.vue'
import FeedTroubles from './FeedTroubles.vue'
import PlantTally from './PlantTally.vue'
import SimulatedPlantButton from './SimulatedPlantButton.vue'
import WelcomePage from './WelcomePage.vue'
import WorkListButton from './WorkListButton.vue'

const { assets } = defineProps<{ assets: ListedAsset[] }>()
const [plant, jobs] = [usePlant(), useJobs()]
/** The simulated plant shows once it is whole. */
const isNew = computed(
  () => assets.length === 0 || (jobs.find('simulatePlant') && assets.every(isOfSimulatedPlant)),
)
const search = ref('')
const tile = shallowRef<Tally | null>(null)
const editing = ref(false)
const shown = computed(() =>
  assets.filter(
    (asset) => matchesSearch(asset, search.value) && (tile.value?.holds(asset) ?? true),
  ),
)
</script>

<template>
  <WelcomePage v-if="isNew"><DeletedAssets /></WelcomePage>
  <div v-else class="page">
    <header class="row">
      <h1>Plant overview</h1>
      <span v-if="plant.updating > 0" class="row small muted" role="status">
        <NSpin :size="12" />{{ counted(plant.updating, 'verdict') }} updating
      </span>
      <span v-else class="muted">{{ counted(assets.length, 'asset') }}, worst first</span>
      <TextField
        v-model="search"
        class="search pushed"
        label="Search"
        bare
        placeholder="Name, tag, area or finding"
      />
      <NButton size="small" @click="editing = true">Deadlines…</NButton>
      <WorkListButton />
      <PlantReportButton size="small" />
      <NewAssetButton size="small" />
      <RecordLiveButton size="small" />
      <NButton size="small" type="primary" @click="go('import')">Import…</NButton>
    </header>
    <FeedTroubles />
    <PlantTally v-model="tile" :assets />
    <AssetTable
      v-if="shown.length > 0"
      :key="`${tile?.name} ${search}`"
      :assets="shown"
      :folds="!search && !tile"
    />
    <EmptyNote v-else>
      No asset matches.
      <NButton size="small" @click="[search, tile] = ['', null]">Show them all</NButton>
    </EmptyNote>
    <footer class="row">
      <SimulatedPlantButton size="small" />
      <DemoButton v-if="!assets.some(({ name }) => name === DEMO.asset)" size="small" />
    </footer>
    <DeletedAssets />
    <DeadlinesDialog v-if="editing" @close="editing = false" />
  </div>
</template>

<style scoped>
.search {
  flex: 1;
  min-width: 140px;
  max-width: 240px;
}
</style>
