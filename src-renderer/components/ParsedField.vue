<script setup lang="ts">
import { ref, watch } from 'vue'
import { failureOf } from '../api/client.ts'
import TextField from './TextField.vue'

/** Text that stands for a number, and is read by the same rules as the text in files. */
const { parse, spell } = defineProps<{
  label: string
  parse: (text: string) => Promise<number>
  spell: (value: number) => string
}>()
/** Null while the field is empty, and NaN while its text has not been read. */
const model = defineModel<number | null>({ required: true })
/** On Enter, or on leaving the field after a change. */
const emit = defineEmits<{ commit: [value: number] }>()

const text = ref('')
const problem = ref('')
let read: number | null = null
let reading = Promise.resolve()

show(model.value)
watch(model, (value) => Object.is(value, read) || show(value))

function show(value: number | null) {
  read = value
  text.value = value === null || Number.isNaN(value) ? '' : spell(value)
  problem.value = ''
}

async function take(typed: string) {
  text.value = typed
  problem.value = ''
  model.value = read = typed.trim() ? NaN : null
  if (read === null) return
  try {
    const value = await parse(typed.trim())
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
    @update:model-value="reading = take($event)"
    @change="commit"
  />
</template>
