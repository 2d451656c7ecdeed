<script setup lang="ts">
import { NButton } from 'naive-ui'
import { DEMO } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useAnswer } from '../api/use-answer.ts'
import { go } from '../shell/route.ts'
import { usePlant } from '../stores/plant.ts'
import { counted } from '../wording.ts'
import AssetCard from './AssetCard.vue'
import DemoButton from './DemoButton.vue'
import WelcomePage from './WelcomePage.vue'

defineProps<{ assets: Asset[] }>()
const listing = useAnswer(() => api.assets.list())

// The command line may have changed the workspace meanwhile.
void usePlant().refresh()
</script>

<template>
  <WelcomePage v-if="assets.length === 0" />
  <div v-else class="page">
    <header class="row">
      <h1>Plant overview</h1>
      <span class="muted">{{ counted(assets.length, 'asset') }}, worst first</span>
      <span class="pushed" />
      <DemoButton v-if="!assets.some(({ name }) => name === DEMO.asset)" />
      <NButton type="primary" @click="go('import')">Import measurements</NButton>
    </header>
    <AssetCard v-for="asset in assets" :key="asset.id" :asset />
    <p v-if="listing" class="small muted">Workspace: {{ listing.workspace }}</p>
  </div>
</template>
