<script setup lang="ts">
import { ref } from 'vue'
import type { InboxQuestion } from '../../src-main/api/constants.ts'
import DateField from '../components/DateField.vue'
import FormDialog from '../components/FormDialog.vue'
import FileChoice from './FileChoice.vue'
import type { Inbox } from './use-inbox.ts'

const { question, answer } = defineProps<{ question: InboxQuestion; answer: Inbox['answer'] }>()
const time = ref<number | null>(null)
const isUndated = ref(false)
const files = ref(question.files)

const submit = () =>
  answer([{ file: { files: files.value, time: isUndated.value ? null : time.value } }])
</script>

<template>
  <FormDialog
    title="Date the files"
    confirm="Use this"
    :submit
    :disabled="files.length === 0 || !(isUndated || time)"
  >
    <p>{{ question.reason }}</p>
    <DateField v-if="!isUndated" v-model="time" label="They were taken on" />
    <label>
      <input v-model="isUndated" type="checkbox" /> Store them undated. They then never count as the
      latest among dated readings.
    </label>
    <FileChoice v-model="files" :files="question.files" />
  </FormDialog>
</template>
