<script setup lang="ts">
import { useTemplateRef } from 'vue'
import { api } from '../api/client.ts'
import ParsedField from './ParsedField.vue'

/** `most` is the most that the number can be, which may settle whether "3.585" is in thousands. */
const { most } = defineProps<{ label: string; most?: number }>()
/** Null while the field is empty, and NaN while its text has not been read as a number. */
const model = defineModel<number | null>({ required: true })
/** On Enter, or on leaving the field after a change. */
defineEmits<{ commit: [value: number] }>()

const field = useTemplateRef('field')
const parse = (text: string) => api.imports.parseNumber({ text, most })

defineExpose({ show: (value: number | null) => field.value!.show(value) })
</script>

<template>
  <ParsedField
    ref="field"
    v-model="model"
    :label
    :parse
    :spell="String"
    @commit="$emit('commit', $event)"
  />
</template>
