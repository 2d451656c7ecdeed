<script setup lang="ts">
import type { Asset } from '../api/types.ts'
import { firstView } from '../asset/first-view.ts'
import VerdictCard from '../asset/VerdictCard.vue'
import SimulatedTag from '../components/SimulatedTag.vue'
import { link } from '../shell/route.ts'
import { hasModel } from '../stores/plant.ts'
import { counted, shortMoment, whole } from '../wording.ts'

defineProps<{ asset: Asset }>()
</script>

<template>
  <VerdictCard :verdict="asset.verdict">
    <template #title>
      <h2 class="row">
        <a :href="link(firstView(asset), asset.id)">{{ asset.name }}</a>
        <SimulatedTag v-if="asset.simulated" />
      </h2>
    </template>
    <p>{{ counted(asset.measurements, 'measurement') }}, {{ whole(asset.labelled) }} labelled</p>
    <p class="muted">
      {{
        asset.lastMeasured
          ? `Last measured ${shortMoment(asset.lastMeasured)}`
          : 'Date of last measurement unknown'
      }}
    </p>
    <p v-if="hasModel(asset)" class="muted">Has a trained model</p>
    <a v-else-if="asset.labelled > 0" :href="link('train', asset.id)">Next: train a model</a>
    <a v-else :href="link('label', asset.id)">Next: label them</a>
  </VerdictCard>
</template>

<style scoped>
h2 a {
  font-size: 15px;
  text-decoration: none;
}
h2 a:hover {
  text-decoration: underline;
}
</style>
