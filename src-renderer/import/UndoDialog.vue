<script setup lang="ts">
import { NButton, NModal, NSpin } from 'naive-ui'
import { ref, shallowRef } from 'vue'
import { api } from '../api/client.ts'
import type { Result } from '../api/types.ts'
import { useJobs } from '../stores/jobs.ts'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'

/** `isWhole` takes in the other assets that the same folder or manifest went into. */
const { importId, isWhole } = defineProps<{ importId: number; isWhole?: boolean }>()
const emit = defineEmits<{ close: [undone: boolean] }>()
const [jobs, notices, plant] = [useJobs(), useNotices(), usePlant()]
const effects = shallowRef<Result<typeof api.imports.describeUndo>>()
const busy = ref(false)

async function describe() {
  effects.value = await notices.attempt(() => api.imports.describeUndo({ importId, isWhole }))
  if (!effects.value) emit('close', false)
}

async function undo() {
  busy.value = true
  const done = await jobs.run(() => api.imports.undo({ importId, isWhole }))
  if (done) await (isWhole ? plant.refresh() : plant.reassess(done.assetId))
  emit('close', done !== undefined)
}

void describe()
</script>

<template>
  <NModal
    show
    preset="card"
    title="Undo this import?"
    size="small"
    style="width: 560px"
    @update:show="busy || emit('close', false)"
  >
    <div class="stack">
      <p v-if="!effects" class="row muted"><NSpin :size="14" /> Finding what it added…</p>
      <template v-else>
        <p class="source muted">From {{ effects.source }}. Your files stay as they are.</p>
        <ul>
          <li v-for="sentence in effects.sentences" :key="sentence">{{ sentence }}</li>
        </ul>
      </template>
      <div class="row">
        <NButton class="pushed" :disabled="busy" @click="emit('close', false)">Keep it</NButton>
        <NButton type="error" :disabled="!effects" :loading="busy" @click="undo"
          >Undo the import</NButton
        >
      </div>
    </div>
  </NModal>
</template>

<style scoped>
.source {
  overflow-wrap: anywhere;
}
ul {
  padding-left: 18px;
  list-style: disc;
}
</style>
