<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { figure } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import JobProgress from '../components/JobProgress.vue'
import PanelBox from '../components/PanelBox.vue'
import PathPicker from '../sources/PathPicker.vue'
import { usePathChoice } from '../sources/use-path-choice.ts'
import { useJobs } from '../stores/jobs.ts'

const jobs = useJobs()
const { picker, choose } = usePathChoice()
const busy = ref(false)
const outcome = ref('')

async function backUp() {
  const [folder] = await choose('destination')
  if (!folder) return
  busy.value = true
  const saved = await jobs.run(() => api.safekeeping.backupInto({ folder }))
  outcome.value = saved ? `Saved ${saved.file} (${figure(saved.bytes / 1e6)} MB).` : ''
  busy.value = false
}
</script>

<template>
  <PanelBox title="Backup">
    <p>
      One file holds every asset, measurement, label, model and issued report. Recording may go on
      meanwhile. Keep it on another disk.
    </p>
    <JobProgress v-if="busy" :job="jobs.find('backup')" />
    <div v-else><NButton size="small" type="primary" @click="backUp">Back up…</NButton></div>
    <p role="status">{{ outcome }}</p>
    <PathPicker v-if="picker.what" :what="picker.what" @done="picker.done" />
  </PanelBox>
</template>
