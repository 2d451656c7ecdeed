<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { api } from '../api/client.ts'
import JobProgress from '../components/JobProgress.vue'
import PanelBox from '../components/PanelBox.vue'
import PathPicker from '../sources/PathPicker.vue'
import { usePathChoice } from '../sources/use-path-choice.ts'
import { useFileAssessments } from '../stores/file-assessments.ts'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'

const [jobs, plant, assessed] = [useJobs(), usePlant(), useFileAssessments()]
const { picker, choose } = usePathChoice()
const file = ref<string>()
const busy = ref(false)
const outcome = ref('')

async function pick() {
  file.value = (await choose('backup'))[0]
  outcome.value = ''
}

async function restore(chosen: string) {
  file.value = undefined
  busy.value = true
  const restored = await jobs.run(() => api.safekeeping.restore({ file: chosen }))
  busy.value = false
  if (!restored) return
  // The same numbers may now belong to other assets and models.
  assessed.forgetAll()
  const kept = restored.replaced ? ` What was here before is kept in ${restored.replaced}.` : ''
  outcome.value = `Restored.${kept}`
  await plant.refresh()
}
</script>

<template>
  <PanelBox title="Restore">
    <p>
      The backup is checked first, and then replaces everything in this workspace. What it replaces
      is kept aside, and can be restored in the same way.
    </p>
    <JobProgress v-if="busy" :job="jobs.find('restore')" />
    <template v-else-if="file">
      <p class="caution">Replace this workspace with {{ file }}?</p>
      <div class="row">
        <NButton size="small" type="warning" @click="restore(file)">Replace the workspace</NButton>
        <NButton size="small" @click="file = undefined">Cancel</NButton>
      </div>
    </template>
    <div v-else><NButton size="small" @click="pick">Restore…</NButton></div>
    <p role="status">{{ outcome }}</p>
    <PathPicker v-if="picker.what" :what="picker.what" @done="picker.done" />
  </PanelBox>
</template>
