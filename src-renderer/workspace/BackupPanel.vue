<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { counted, figure } from '../../src-main/api/constants.ts'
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
const damage = ref<string[]>([])

async function backUp() {
  const [folder] = await choose('destination')
  if (!folder) return
  busy.value = true
  const saved = await jobs.run(() => api.safekeeping.backupInto({ folder }))
  outcome.value = saved ? `Saved ${saved.file} (${figure(saved.bytes / 1e6)} MB).` : ''
  damage.value = saved?.damage ?? []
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
    <p v-if="damage.length > 0" class="caution" role="alert">
      Keep your earlier backups, and check the disk: this one holds
      {{ counted(damage.length, 'damaged item') }}. {{ damage.slice(0, 3).join(' ') }}
    </p>
    <PathPicker v-if="picker.what" :what="picker.what" @done="picker.done" />
  </PanelBox>
</template>
