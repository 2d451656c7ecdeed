<script setup lang="ts">
import { NButton } from 'naive-ui'
import { shallowRef, useTemplateRef } from 'vue'
import { CASE_PROGRESS } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Result } from '../api/types.ts'
import DialogBox from '../components/DialogBox.vue'
import PagedTable from '../components/PagedTable.vue'
import { discardCopy, locateDropped } from '../sources/copy-dropped.ts'
import { useJobs } from '../stores/jobs.ts'
import { counted } from '../wording.ts'

const emit = defineEmits<{ changed: [] }>()
const jobs = useJobs()
const input = useTemplateRef('input')
const result = shallowRef<Result<typeof api.cases.readWorkOrders> | undefined>()

async function read(file: File) {
  const { signal } = new AbortController()
  const { paths, base } = await locateDropped([{ file, entry: null }], signal, () => {})
  try {
    return await api.cases.readWorkOrders({ path: paths![0], base })
  } finally {
    if (base) discardCopy(base)
  }
}

async function take() {
  const [file] = input.value!.files!
  // Emptied, so that the same file can be chosen again.
  input.value!.value = ''
  if (!file) return
  result.value = await jobs.run(() => read(file))
  emit('changed')
}
</script>

<template>
  <input
    ref="input"
    type="file"
    accept=".csv,.tsv,.txt,.xlsx"
    aria-label="List of work orders"
    hidden
    @change="take"
  />
  <NButton
    size="small"
    title="From the work list with its numbers filled in, or your maintenance system’s own export"
    @click="input!.click()"
    >Read work orders…</NButton
  >
  <DialogBox v-if="result" title="Work orders" :width="720" @close="result = undefined">
    <div class="stack">
      <p role="status">
        <strong>Updated {{ counted(result.updated.length, 'case') }}.</strong>
        {{ result.unchanged > 0 ? `${counted(result.unchanged, 'row')} changed nothing.` : '' }}
        <span v-if="result.rejected.length > 0" class="caution"
          >{{ counted(result.rejected.length, 'row') }} could not be used.</span
        >
      </p>
      <p v-for="note in result.notes" :key="note" class="muted">{{ note }}</p>
      <PagedTable v-if="result.rejected.length > 0" :rows="result.rejected" :page-size="5">
        <template #head>
          <th>Line</th>
          <th>Why it was not used</th>
        </template>
        <template #default="{ row }">
          <tr>
            <td>{{ row.line }}</td>
            <td>{{ row.reason }}</td>
          </tr>
        </template>
      </PagedTable>
      <PagedTable v-if="result.updated.length > 0" :rows="result.updated" :page-size="8">
        <template #head>
          <th>Case</th>
          <th>Asset</th>
          <th>Work order</th>
          <th>Status</th>
        </template>
        <template #default="{ row }">
          <tr>
            <td>{{ row.number }}</td>
            <td>{{ row.asset }}</td>
            <td>
              {{ row.workOrder ?? '–' }}
              <span v-if="row.replaced" class="muted">(was {{ row.replaced }})</span>
            </td>
            <td>
              {{ CASE_PROGRESS[row.progress] }}
              <span v-if="row.note" class="muted" :title="row.note"
                >(note added to its history)</span
              >
            </td>
          </tr>
        </template>
      </PagedTable>
      <NButton class="pushed" type="primary" @click="result = undefined">Done</NButton>
    </div>
  </DialogBox>
</template>
