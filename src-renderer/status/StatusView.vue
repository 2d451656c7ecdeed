<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import VerdictCard from '../asset/VerdictCard.vue'
import { link } from '../shell/route.ts'
import { hasModel, usePlant } from '../stores/plant.ts'
import DeleteDialog from './DeleteDialog.vue'
import EventsPanel from './EventsPanel.vue'
import HistoryPanel from './HistoryPanel.vue'
import NextPanel from './NextPanel.vue'
import OverruleDialog from './OverruleDialog.vue'
import SourcesPanel from './SourcesPanel.vue'

const { asset } = defineProps<{ asset: Asset }>()
const plant = usePlant()
const dialog = ref<'overrule' | 'delete' | null>(null)
const hasWaveforms = computed(() =>
  asset.sensors.some(({ kind }) => kind === 'vibration' || kind === 'sound'),
)

const withdraw = () =>
  plant.change(asset.id, () => api.plant.withdrawOverrule({ assetId: asset.id }))
</script>

<template>
  <div class="page">
    <VerdictCard :verdict="asset.verdict">
      <div class="stack">
        <NButton size="small" :disabled="asset.verdict.updating" @click="dialog = 'overrule'"
          >Overrule…</NButton
        >
        <NButton
          v-if="asset.verdict.overrule || asset.verdict.overruleLapsed"
          size="small"
          @click="withdraw"
          >Withdraw the overrule</NButton
        >
      </div>
    </VerdictCard>
    <div class="columns">
      <div class="stack">
        <HistoryPanel v-if="hasWaveforms" :asset />
        <SourcesPanel :verdict="asset.verdict">
          <a v-if="asset.measurements === 0" :href="link('import', asset.id)"
            >Next: import measurements</a
          >
          <template v-else-if="hasWaveforms && !hasModel(asset)">
            <a v-if="asset.labelled > 0" :href="link('train', asset.id)">Next: train a model</a>
            <a v-else :href="link('label', asset.id)">Next: label the measurements</a>
          </template>
        </SourcesPanel>
      </div>
      <div class="stack">
        <NextPanel :asset />
        <EventsPanel :asset />
        <NButton class="pushed" size="small" quaternary @click="dialog = 'delete'"
          >Delete this asset…</NButton
        >
      </div>
    </div>
    <OverruleDialog v-if="dialog === 'overrule'" :asset @close="dialog = null" />
    <DeleteDialog v-if="dialog === 'delete'" :asset @close="dialog = null" />
  </div>
</template>

<style scoped>
.page {
  gap: 10px;
}
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 380px;
  gap: 10px;
}
</style>
