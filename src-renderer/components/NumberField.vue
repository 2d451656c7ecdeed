<script setup lang="ts">
import { ref, watch } from 'vue'
import { api, failureOf } from '../api/client.ts'
import TextField from './TextField.vue'

defineProps<{ label: string }>()
/** Null while the field is empty, and NaN while its text has not been read as a number. */
const model = defineModel<number | null>({ required: true })
/** On Enter, or on leaving the field after a change. */
const emit = defineEmits<{ commit: [value: number] }>()

const text = ref(String(model.value ?? ''))
const problem = ref('')
let read = model.value
let reading = Promise.resolve()

watch(model, (value) => Object.is(value, read) || show(value))

function show(value: number | null) {
  read = value
  text.value = String(value ?? '')
  problem.value = ''
}

async function parse(typed: string) {
  text.value = typed
  problem.value = ''
  model.value = read = typed.trim() ? NaN : null
  if (read === null) return
  try {
    const value = await api.imports.parseNumber({ text: typed.trim() })
    if (text.value === typed) model.value = read = value
  } catch (error) {
    const { reason, remedy } = failureOf(error)
    if (text.value === typed) problem.value = `${reason} ${remedy ?? ''}`
  }
}

async function commit() {
  await reading
  if (read !== null && !Number.isNaN(read)) emit('commit', read)
}

defineExpose({ show })
</script>

<template>
  <TextField
    :model-value="text"
    :label
    :problem
    @update:model-value="reading = parse($event)"
    @change="commit"
  />
</template>
