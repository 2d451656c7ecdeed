<script setup lang="ts">
import { computed } from 'vue'
import { api } from '../api/client.ts'
import { shortMoment } from '../wording.ts'
import ParsedField from './ParsedField.vue'

const { hint } = defineProps<{ label: string; hint?: string }>()
/** Milliseconds since 1970 UTC. Null while the field is empty, and NaN while its text is no time. */
const model = defineModel<number | null>({ required: true })
/** On Enter, or on leaving the field after a change. */
defineEmits<{ commit: [value: number] }>()

const parse = (text: string) => api.imports.parseTime({ text })

/** Sweden writes local time as 2024-03-14 10:30:00, which reads back in only one way. */
const spell = (time: number) => new Date(time).toLocaleString('sv-SE')

/** With the month in words, so that a slip shows. */
const understood = computed(() => (model.value ? `${shortMoment(model.value)}, local time` : hint))
</script>

<template>
  <ParsedField
    v-model="model"
    :label
    :parse
    :spell
    placeholder="Such as 2024-03-14 10:30"
    :hint="understood"
    @commit="$emit('commit', $event)"
  />
</template>
