<script setup lang="ts">
import { ref, shallowRef, useTemplateRef, watch } from 'vue'
import { api } from '../api/client.ts'
import type { ImportRequest, ImportSummary } from '../api/types.ts'
import JobProgress from '../components/JobProgress.vue'
import PanelBox from '../components/PanelBox.vue'
import { link, route } from '../shell/route.ts'
import { dropCount } from '../sources/dropping.ts'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import CorrectDialog from './CorrectDialog.vue'
import ImportForm from './ImportForm.vue'
import ImportResult from './ImportResult.vue'
import PastImports from './PastImports.vue'
import StillRejected from './StillRejected.vue'
import UndoDialog from './UndoDialog.vue'

const [jobs, plant] = [useJobs(), usePlant()]
const form = useTemplateRef('form')
const busy = ref(false)
const summary = shallowRef<ImportSummary | null>(null)
const undoing = ref<{ importId: number; isWhole?: boolean } | null>(null)
const correcting = ref<number | null>(null)
let lastRequest: ImportRequest

async function start(request: ImportRequest) {
  busy.value = true
  lastRequest = request
  const result = await jobs.run(() => api.imports.run(request))
  // A cancelled import keeps what it had stored, which changes the verdict too.
  const known = plant.assets?.find(({ name }) => name === request.asset)
  const assetId = result ? result.assetId : (known?.id ?? null)
  await (assetId === null ? plant.refresh() : plant.reassess(assetId))
  summary.value = result ?? null
  busy.value = false
}

function startAfresh() {
  summary.value = null
  form.value!.clear()
}

/** The form comes back as it was, so that what was wrong can be put right. */
function closeUndo(undone: boolean) {
  undoing.value = null
  if (undone) summary.value = null
}

function closeCorrection(corrected: boolean) {
  correcting.value = null
  if (corrected && summary.value) startAfresh()
}

watch(dropCount, () => (summary.value = null))
// A summary that has been seen makes way for the next import.
watch(route, (_, left) => left.view === 'import' && summary.value && startAfresh())
</script>

<template>
  <div class="page">
    <header class="row">
      <h1>Import measurements</h1>
      <a class="pushed" :href="link('inbox')">Files of many machines go to the Inbox</a>
    </header>
    <PanelBox v-if="busy || jobs.find('import')" title="Import in progress">
      <JobProgress
        :job="jobs.find('import') ?? jobs.running.find(({ kind }) => kind === 'assessStored')"
      />
      <p class="muted">
        You can use the other screens meanwhile. Cancelling keeps what is stored so far, and that
        can be undone.
      </p>
    </PanelBox>
    <ImportResult
      v-else-if="summary"
      :summary
      @back="summary = null"
      @afresh="startAfresh"
      @undo="undoing = { importId: $event }"
      @undo-whole="undoing = { importId: $event, isWhole: true }"
      @correct="correcting = $event"
      @correct-stored="start({ ...lastRequest, corrects: true })"
    />
    <ImportForm v-show="!busy && !jobs.find('import') && !summary" ref="form" @start="start" />
    <template v-if="!busy && !jobs.find('import')">
      <StillRejected v-if="!summary" />
      <PastImports @undo="undoing = { importId: $event }" @correct="correcting = $event" />
    </template>
    <CorrectDialog v-if="correcting" :import-id="correcting" @close="closeCorrection" />
    <UndoDialog v-if="undoing" v-bind="undoing" @close="closeUndo" />
  </div>
</template>
