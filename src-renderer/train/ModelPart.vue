<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import EmptyNote from '../components/EmptyNote.vue'
import JobProgress from '../components/JobProgress.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useTraining } from '../stores/training.ts'
import LearningCurves from './LearningCurves.vue'
import RunList from './RunList.vue'
import RunResult from './RunResult.vue'
import TrainForm from './TrainForm.vue'

const { asset } = defineProps<{ asset: Asset }>()
const training = useTraining()

const busy = computed(() => training.isTraining(asset.id))
const job = computed(() => training.jobOf(asset.id))
const jobId = computed(() => job.value?.id)
const listing = useLatest(
  () => ({ assetId: asset.id }),
  api.training.runs,
  // A job that starts or ends changes the list.
  () => [asset, jobId.value],
)
const runs = computed(() => listing.current)
const chosenId = ref<number | null>(null)
const shown = computed(() => runs.value?.find(({ id }) => id === chosenId.value) ?? runs.value?.[0])

watch(busy, () => (chosenId.value = null))
</script>

<template>
  <div class="columns">
    <div class="stack">
      <TrainForm :asset :busy />
      <RunList
        v-if="runs?.length"
        :runs
        :shown-id="busy ? null : shown!.id"
        @show="chosenId = $event"
      />
    </div>
    <PanelBox v-if="busy" title="Run in progress">
      <JobProgress :job />
      <LearningCurves :curves="job?.curves ?? []" tall />
      <p class="muted">
        You can use the other screens meanwhile. The asset keeps its present model until this one is
        finished.
      </p>
    </PanelBox>
    <RunResult
      v-else-if="shown"
      :run="shown"
      :asset-id="asset.id"
      @activate="training.activate(asset.id, $event)"
    />
    <PanelBox v-else-if="runs" title="No model yet">
      <EmptyNote>
        Training teaches a model from this asset’s labels, on this computer. Some measurements are
        held back to test it, and you will see here how it did beside a simple yardstick.
      </EmptyNote>
    </PanelBox>
    <WaitingNote v-else :of="listing" />
  </div>
</template>
