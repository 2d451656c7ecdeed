<script setup lang="ts">
import { NInput } from 'naive-ui'
import FieldFrame from './FieldFrame.vue'

const { rows = 2, placeholder = '' } = defineProps<{
  label: string
  /** Characters. */
  most: number
  rows?: number
  placeholder?: string
}>()
const text = defineModel<string>({ required: true })
</script>

<template>
  <FieldFrame v-slot="{ id }" :label>
    <NInput
      v-model:value="text"
      type="textarea"
      size="small"
      :rows
      :maxlength="most"
      :placeholder
      :input-props="{ id }"
    />
  </FieldFrame>
</template>
