<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { reactive, ref } from 'vue'
import { api } from '../api/client.ts'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import { useJobs } from '../stores/jobs.ts'
import { useLive } from './use-live.ts'
import { allStated } from './wording.ts'

const [live, jobs] = [useLive(), useJobs()]
const on = ref(live.setUp.thinning !== null)
const thinning = reactive({ afterDays: 30, keepEveryHours: 1, ...live.setUp.thinning })
const reserve = ref(live.setUp.reserveMegabytes)

async function submit() {
  const changes = { thinning: on.value ? thinning : null, reserveMegabytes: reserve.value }
  const saved = await live.save(changes)
  if (saved && on.value)
    void jobs.run(() => api.monitoring.thin({ assetId: live.assetId, thinning }))
  return saved
}
</script>

<template>
  <FormDialog
    title="Thinning and disk reserve"
    :confirm="on ? 'Save and thin' : 'Save'"
    :danger="on"
    :submit
    :disabled="!allStated(reserve, thinning.afterDays, thinning.keepEveryHours)"
  >
    <NCheckbox v-model:checked="on">Thin this asset’s old waveforms</NCheckbox>
    <template v-if="on">
      <div class="halves">
        <NumberField v-model="thinning.afterDays" label="Older than" unit="days" />
        <NumberField v-model="thinning.keepEveryHours" label="Keep one in every" unit="hours" />
      </div>
      <p class="caution">
        Their samples are deleted for good, now and as recording goes on. Indicators, trends and
        thermal frames stay, and so does every measurement with a label or an alarm.
      </p>
    </template>
    <NumberField
      v-model="reserve"
      label="Pause storing when the disk has less free than"
      unit="MB"
    />
  </FormDialog>
</template>
