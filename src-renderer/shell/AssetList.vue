<script setup lang="ts">
import { computed, ref, useTemplateRef, watchPostEffect } from 'vue'
import { matchesSearch } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { blindSpots } from '../asset/blind-spots.ts'
import VerdictLevel from '../asset/VerdictLevel.vue'
import TextField from '../components/TextField.vue'
import { usePolling } from '../live/use-polling.ts'
import { usePlant } from '../stores/plant.ts'
import { counted } from '../wording.ts'
import { link, route } from './route.ts'

/** More than fit on a small screen. */
const MANY = 10
const LOOK_EVERY_MS = 2000

const plant = usePlant()
const list = useTemplateRef('list')
const search = ref('')
const count = computed(() => plant.assets?.length ?? 0)
const shown = computed(() =>
  count.value > MANY
    ? plant.assets!.filter((one) => matchesSearch(one, search.value))
    : plant.assets,
)
const openId = computed(() => (route.value.view === 'import' ? null : route.value.assetId))
const recordingIds = ref<number[]>([])

usePolling(LOOK_EVERY_MS, async () => {
  const connected = await api.monitoring.connected()
  recordingIds.value = connected.filter((one) => one.recording).map((one) => one.assetId)
})

watchPostEffect(() => {
  if (!openId.value || count.value === 0) return
  list.value?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest' })
})
</script>

<template>
  <h3 v-if="count > 0">Assets</h3>
  <TextField v-if="count > MANY" v-model="search" label="Find an asset" bare placeholder="Find…" />
  <nav ref="list" aria-label="Assets">
    <a
      v-for="asset in shown"
      :key="asset.id"
      class="entry"
      :href="link('status', asset.id)"
      :aria-current="asset.id === openId"
      :title="asset.name"
    >
      <p class="clipped">{{ asset.name }}</p>
      <p class="row small muted">
        <span
          ><VerdictLevel :verdict="asset.verdict" />{{
            asset.simulated ? ' · simulated' : ''
          }}</span
        >
        <span v-if="asset.alarms.open > 0" class="caution">{{
          counted(asset.alarms.open, 'alarm')
        }}</span>
      </p>
      <p v-for="spot in blindSpots(asset)" :key="spot" class="small caution">{{ spot }}</p>
      <p v-if="recordingIds.includes(asset.id)" class="small recording">Recording</p>
    </a>
    <p v-if="count > 0 && shown!.length === 0" class="entry muted">None matches.</p>
  </nav>
</template>

<style scoped>
h3 {
  padding: 8px 8px 0;
}
nav {
  flex: 1;
  overflow-y: auto;
}
.entry {
  margin-bottom: 2px;
  font-weight: 500;
  content-visibility: auto;
  contain-intrinsic-height: auto 36px;
}
.row {
  row-gap: 0;
}
.recording {
  color: var(--accent);
}
</style>
