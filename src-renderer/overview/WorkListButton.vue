<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { fromBase64 } from '../api/base64.ts'
import { api } from '../api/client.ts'
import ChoiceField from '../components/ChoiceField.vue'
import FormDialog from '../components/FormDialog.vue'
import { download, WORKBOOK } from '../report/download.ts'
import { useJobs } from '../stores/jobs.ts'

const FORMATS = [
  ['xlsx', 'Excel workbook'],
  ['csv', 'CSV'],
] as const
const SCOPES = [
  [false, 'Open ones'],
  [true, 'Open and closed'],
] as const

const jobs = useJobs()
const open = ref(false)
const format = ref<'xlsx' | 'csv'>('xlsx')
const all = ref(false)

async function save() {
  const request = { format: format.value, all: all.value }
  const list = await jobs.run(() => api.downloads.workList(request))
  if (!list) return false
  const type = request.format === 'csv' ? 'text/csv' : WORKBOOK
  download(`Work list.${request.format}`, fromBase64(list.bytes), type)
  return true
}
</script>

<template>
  <NButton size="small" @click="open = true">Work list…</NButton>
  <FormDialog
    v-if="open"
    title="Save the work list"
    confirm="Save"
    :submit="save"
    @close="open = false"
  >
    <p>
      The whole plant’s cases, worst first, each with its tag, your words, its action and its date.
    </p>
    <p class="muted">Fill in its “work order” column, and read it back in Cases.</p>
    <div class="halves">
      <ChoiceField v-model="all" label="Cases" :choices="SCOPES" />
      <ChoiceField v-model="format" label="Format" :choices="FORMATS" />
    </div>
  </FormDialog>
</template>
