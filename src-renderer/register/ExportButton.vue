<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { fromBase64 } from '../api/base64.ts'
import { api } from '../api/client.ts'
import ChoiceField from '../components/ChoiceField.vue'
import FormDialog from '../components/FormDialog.vue'
import { download, WORKBOOK } from '../report/download.ts'
import { useJobs } from '../stores/jobs.ts'

const { example } = defineProps<{ example?: boolean }>()
const FORMATS = [
  ['xlsx', 'Excel workbook, which keeps leading zeros'],
  ['csv', 'CSV'],
] as const

const jobs = useJobs()
const open = ref(false)
const format = ref<'xlsx' | 'csv'>('xlsx')

async function save() {
  const kind = format.value
  const table = await jobs.run(() => api.register.export({ format: kind, example }))
  const name = `${example ? 'Example register' : 'Register'}.${kind}`
  if (table) download(name, fromBase64(table.bytes), kind === 'csv' ? 'text/csv' : WORKBOOK)
  return table !== undefined
}
</script>

<template>
  <NButton size="small" @click="open = true">{{ example ? 'Example…' : 'Export…' }}</NButton>
  <FormDialog
    v-if="open"
    :title="example ? 'Save an example register' : 'Export the register'"
    confirm="Save"
    :submit="save"
    @close="open = false"
  >
    <p v-if="example">
      Every column, with a row for each template to type over. Only the column “asset” is needed.
    </p>
    <p v-else>Every asset with its whole set-up. Edit it in a spreadsheet, and import it again.</p>
    <ChoiceField v-model="format" label="Format" :choices="FORMATS" />
  </FormDialog>
</template>
