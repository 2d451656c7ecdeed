<script setup lang="ts">
import { api } from '../api/client.ts'
import type { WorkItem } from '../api/types.ts'
import FormDialog from '../components/FormDialog.vue'
import { usePlant } from '../stores/plant.ts'

const { item } = defineProps<{ item: WorkItem }>()
const plant = usePlant()

const close = () => plant.change(item.assetId, () => api.health.closeCase({ number: item.number }))
</script>

<template>
  <FormDialog
    :title="`Close case ${item.number}${item.kind === 'sensor' ? '' : ' as a false alarm'}?`"
    confirm="Close the case"
    :submit="close"
  >
    <p>
      <strong>{{ item.cause }}.</strong>
    </p>
    <template v-if="item.kind === 'sensor'">
      <p>
        Close it if the sensor has been taken away. It will no longer count as failed, and nothing
        will watch that point. Damage that it found earlier still counts.
      </p>
      <p class="muted">If you mend the sensor, its good readings close the case by themselves.</p>
    </template>
    <template v-else>
      <p>
        This says that the machine is healthy as it now runs. The case’s measurements are labelled
        normal and join the baseline, so <strong>the same state will not be reported again</strong>.
        Undo in the Label view takes that back.
      </p>
      <p class="muted">
        It cannot be closed while an absolute limit is exceeded: an ISO zone, impacts, a temperature
        or a limit of your own. If the machine was repaired, record that work instead: a good
        reading then closes the case.
      </p>
    </template>
  </FormDialog>
</template>
