<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { DEMO } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { go, route } from '../shell/route.ts'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'

const [jobs, plant] = [useJobs(), usePlant()]
const busy = ref(false)

async function explore() {
  busy.value = true
  const made = await jobs.run(() => api.imports.simulate(DEMO))
  await plant.refresh()
  busy.value = false
  if (made && route.value.view === 'plant') go('label', made.assetId)
}
</script>

<template>
  <NButton :loading="busy" :disabled="!!jobs.find('simulate')" @click="explore"
    >Explore a simulated gearbox</NButton
  >
</template>
