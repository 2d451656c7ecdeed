<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import EmptyNote from '../components/EmptyNote.vue'
import JobProgress from '../components/JobProgress.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useJobs } from '../stores/jobs.ts'
import { useTraining } from '../stores/training.ts'
import { COMPARISON_NAMES, shortMoment } from '../wording.ts'
import ExperimentForm from './ExperimentForm.vue'
import ExperimentResult from './ExperimentResult.vue'

const { asset } = defineProps<{ asset: Asset }>()
const [jobs, training] = [useJobs(), useTraining()]

const busy = computed(() => training.isExperimenting(asset.id))
const listing = useLatest(
  () => ({ assetId: asset.id }),
  api.experiments.list,
  // One that ends changes the list.
  () => busy.value,
)
const experiments = computed(() => listing.current)
const chosenId = ref<number | null>(null)
const shown = computed(
  () =>
    experiments.value?.find(({ id }) => id === chosenId.value) ??
    (busy.value ? undefined : experiments.value?.[0]),
)

watch(busy, () => (chosenId.value = null))
</script>

<template>
  <div class="columns">
    <div class="stack">
      <ExperimentForm :asset :busy />
      <PanelBox v-if="experiments?.length" title="Past experiments">
        <ul class="past">
          <li v-for="{ id, options, startedAt } in experiments" :key="id">
            <button class="entry" :aria-current="id === shown?.id" @click="chosenId = id">
              <strong>{{ COMPARISON_NAMES[options.compare] }}</strong><br />
              <span class="small muted">{{ shortMoment(startedAt) }} · {{ options.target }}</span>
            </button>
          </li>
        </ul>
      </PanelBox>
    </div>
    <div class="stack">
      <PanelBox v-if="busy" title="Experiment in progress">
        <JobProgress :job="jobs.find('experiment', asset.id)" />
        <p class="muted">You can use the other screens meanwhile.</p>
      </PanelBox>
      <ExperimentResult v-if="shown" :experiment="shown" />
      <PanelBox v-else-if="experiments && !busy" title="No experiment yet">
        <EmptyNote>
          Is the microphone or the camera worth having? An experiment trains the network several
          ways on the same measurements, and shows how they compare. Choose what to compare, and
          press Run.
        </EmptyNote>
      </PanelBox>
      <WaitingNote v-else-if="!busy" :of="listing" />
    </div>
  </div>
</template>
