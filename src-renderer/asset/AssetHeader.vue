<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { areaPath, FAULT_TITLES, MACHINE_CLASSES } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'
import SimulatedTag from '../components/SimulatedTag.vue'
import { ASSET_VIEWS, go, link, type AssetView } from '../shell/route.ts'
import { capitalised, counted } from '../wording.ts'
import { blindSpots } from './blind-spots.ts'
import NewAssetButton from './NewAssetButton.vue'
import SettingsDialog from './SettingsDialog.vue'
import VerdictLevel from './VerdictLevel.vue'

const { asset } = defineProps<{ asset: Asset; view: AssetView }>()
const editing = ref(false)
const finding = computed(() => {
  const [found] = asset.verdict.findings
  return found ? FAULT_TITLES[found.fault] : asset.verdict.condition
})
const cautions = computed(() => [asset.verdict.disagreement ?? [], asset.verdict.cautions].flat())
</script>

<template>
  <header>
    <div class="line">
      <h1 class="clipped">{{ asset.name }}</h1>
      <span v-if="asset.tag" class="area clipped" title="Tag">{{ asset.tag }}</span>
      <span v-if="asset.area" class="area muted clipped" :title="asset.area">{{
        areaPath(asset.area).at(-1)
      }}</span>
      <SimulatedTag v-if="asset.simulated" />
      <p class="verdict pushed" role="status" aria-label="Verdict">
        <strong><VerdictLevel :verdict="asset.verdict" :size="11" /></strong>
        <span v-for="spot in blindSpots(asset)" :key="spot" class="caution">{{ spot }}</span>
        <span v-if="finding" class="condition clipped" :title="finding">{{ finding }}</span>
        <span class="action clipped" :title="asset.verdict.action ?? undefined">{{
          asset.verdict.action ?? asset.verdict.reasons[0]
        }}</span>
        <a
          v-if="cautions.length > 0"
          class="caution"
          :href="link('status', asset.id)"
          :title="cautions.join('\n')"
        >
          {{ counted(cautions.length, 'caution') }}
        </a>
      </p>
    </div>
    <div class="line">
      <nav aria-label="Views">
        <a
          v-for="name in ASSET_VIEWS"
          :key="name"
          :href="link(name, asset.id)"
          :aria-current="name === view"
          >{{ capitalised(name) }}</a
        >
      </nav>
      <p class="pushed small muted clipped">
        {{ counted(asset.measurements, 'measurement') }} ·
        {{ asset.rpm === null ? 'speed not set' : `${asset.rpm} rpm` }} ·
        {{ asset.machineClass ? MACHINE_CLASSES[asset.machineClass].title : 'no ISO class' }}
      </p>
      <NButton size="tiny" @click="editing = true">Set-up…</NButton>
      <NewAssetButton size="tiny" />
      <NButton v-if="!asset.simulated" size="tiny" @click="go('import', asset.id)"
        >Import more</NButton
      >
    </div>
    <SettingsDialog v-if="editing" :asset @close="editing = false" />
  </header>
</template>

<style scoped>
header {
  position: sticky;
  top: 0;
  z-index: 10;
  padding: 10px 16px 0;
  border-bottom: 1px solid var(--line);
  background: var(--panel);
}
.line,
.verdict {
  display: flex;
  align-items: center;
  gap: 10px;
}
.verdict {
  flex: none;
}
.verdict strong {
  font-size: 15px;
}
.action {
  max-width: 360px;
}
.area {
  max-width: 160px;
}
.condition {
  max-width: 160px;
  color: var(--second);
}
nav {
  display: flex;
  gap: 22px;
}
nav a {
  padding: 7px 1px;
  border-bottom: 2px solid transparent;
  color: var(--muted);
  font-size: 13.5px;
  font-weight: 550;
  text-decoration: none;
}
nav a[aria-current='true'] {
  border-color: var(--accent);
  color: var(--ink);
}
</style>
