<script setup lang="ts" generic="Request extends object">
import { NButton } from 'naive-ui'
import { ref, shallowRef, watch } from 'vue'
import { failureOf } from '../api/client.ts'
import type { Failure, Job } from '../api/types.ts'
import DialogBox from '../components/DialogBox.vue'
import JobProgress from '../components/JobProgress.vue'
import { useJobs } from '../stores/jobs.ts'
import { counted } from '../wording.ts'
import RevisionPreview from './RevisionPreview.vue'
import type { Confirmation, Revision } from './types.ts'

/** A change to many assets, which is always previewed before it is stored. */
const { request, call, eager } = defineProps<{
  title: string
  job: Job['kind']
  /** Null while the form in the slot is not filled in. */
  request: Request | null
  call: (request: Request & Confirmation) => Promise<Revision>
  /** It previews without being asked. */
  eager?: boolean
}>()
const emit = defineEmits<{ close: []; stored: [revision: Revision] }>()
const jobs = useJobs()
const preview = shallowRef<Revision | null>(null)
const failure = shallowRef<Failure | null>(null)
const busy = ref(false)

/** With the digest of a preview it stores that, and otherwise makes one. */
async function send(previewed?: string) {
  if (!request || busy.value) return
  const asked = JSON.stringify(request)
  const input = { ...request, dryRun: !previewed, previewed }
  busy.value = true
  failure.value = null
  const revision = await jobs.run(() =>
    call(input).catch((error) => void (failure.value = failureOf(error))),
  )
  busy.value = false
  if (revision?.stored) emit('stored', revision)
  else preview.value = (asked === JSON.stringify(request) && revision) || null
}

watch(
  () => JSON.stringify(request),
  () => {
    preview.value = failure.value = null
    if (eager) void send()
  },
  { immediate: true },
)
</script>

<template>
  <DialogBox :title :width="980" :unsaved="!eager" @close="emit('close')">
    <form class="stack" @submit.prevent="send(preview?.assets.length ? preview.digest : undefined)">
      <div class="content stack">
        <slot :busy />
        <JobProgress v-if="busy" :job="jobs.find(job)" />
        <RevisionPreview v-else-if="preview" class="preview" :revision="preview" />
      </div>
      <p v-if="failure" class="caution" role="alert">{{ failure.reason }} {{ failure.remedy }}</p>
      <footer class="row">
        <NButton v-if="eager && preview" :disabled="busy" @click="send()">Read it again</NButton>
        <NButton class="pushed" :disabled="busy" @click="emit('close')">Cancel</NButton>
        <NButton
          type="primary"
          attr-type="submit"
          :disabled="!request || preview?.assets.length === 0"
          :loading="busy"
        >
          {{ preview ? `Store ${counted(preview.assets.length, 'asset')}` : 'Preview' }}
        </NButton>
      </footer>
    </form>
  </DialogBox>
</template>

<style scoped>
.content {
  max-height: calc(100vh - 190px);
  padding: 2px;
  overflow-y: auto;
}
.preview {
  padding-top: 10px;
  border-top: 1px solid var(--line);
}
</style>
