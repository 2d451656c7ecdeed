<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { isOfSimulatedPlant } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import FormDialog from '../components/FormDialog.vue'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { counted } from '../wording.ts'

/** It makes the simulated plant, and removes it once it is there. */
defineProps<{ size?: 'small'; type?: 'primary' }>()
const [jobs, plant] = [useJobs(), usePlant()]
const [busy, asking] = [ref(false), ref(false)]
const count = computed(() => plant.assets?.filter(isOfSimulatedPlant).length ?? 0)
const isMaking = computed(() => busy.value || !!jobs.find('simulatePlant'))

async function make() {
  busy.value = true
  await plant.change(null, () => api.simulatedPlant.make({}))
  busy.value = false
}

const remove = () => plant.change(null, () => api.simulatedPlant.remove())
</script>

<template>
  <NButton
    v-if="count === 0 || isMaking"
    :size
    :type
    :loading="isMaking"
    :disabled="isMaking"
    @click="make"
    >Explore a simulated plant</NButton
  >
  <NButton v-else :size @click="asking = true">Remove the simulated plant…</NButton>
  <FormDialog
    v-if="asking"
    title="Remove the simulated plant?"
    confirm="Remove it"
    danger
    :submit="remove"
    @close="asking = false"
  >
    <p>
      This erases its {{ counted(count, 'asset') }} with their readings, routes and cases, and
      whatever you have added to them. No other asset is touched.
    </p>
  </FormDialog>
</template>
