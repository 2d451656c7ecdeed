<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { ref } from 'vue'
import { api } from '../api/client.ts'
import type { WorkItem } from '../api/types.ts'
import FormDialog from '../components/FormDialog.vue'
import { usePlant } from '../stores/plant.ts'

const { item } = defineProps<{ item: WorkItem }>()
const plant = usePlant()
const staysOpen = ref(false)

async function close() {
  const made = await plant.change(item.assetId, async () => {
    const { status } = await api.health.closeCase({ number: item.number })
    staysOpen.value = status === 'open'
  })
  return made && !staysOpen.value
}
</script>

<template>
  <FormDialog
    :title="`Close case ${item.number}${item.kind === 'sensor' ? '' : ' as a false alarm'}?`"
    :confirm="staysOpen ? 'OK' : 'Close the case'"
    :done="staysOpen"
    :submit="staysOpen ? async () => true : close"
  >
    <p>
      <strong>{{ item.cause }}.</strong>
    </p>
    <NAlert v-if="staysOpen" type="warning" role="alert" title="The case stays open">
      Its measurements are now labelled normal, but a limit is still exceeded, and no label outranks
      that. If the limit does not suit the machine, edit it on the indicator’s trend. To take the
      labels back, use Undo in the Label view.
    </NAlert>
    <template v-else-if="item.kind === 'sensor'">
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
        The case stays open while an absolute limit is exceeded: an ISO zone, impacts, a temperature
        or a limit of your own. If the machine was repaired, record that work instead: a good
        reading then closes the case.
      </p>
    </template>
  </FormDialog>
</template>
