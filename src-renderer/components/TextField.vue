<script setup lang="ts">
import { NInput } from 'naive-ui'
import FieldFrame from './FieldFrame.vue'

const { placeholder = '' } = defineProps<{
  label: string
  placeholder?: string
  unit?: string
  disabled?: boolean
  fixed?: boolean
  /** The id of a `datalist` of suggestions. */
  list?: string
}>()
const text = defineModel<string>({ required: true })
</script>

<template>
  <FieldFrame v-slot="{ id }" :label>
    <NInput
      v-model:value="text"
      size="small"
      :placeholder
      :disabled
      :readonly="fixed"
      :bordered="!fixed"
      :input-props="{ id, list, spellcheck: false, autocomplete: 'off' }"
    >
      <template v-if="unit" #suffix
        ><span class="muted">{{ unit }}</span></template
      >
    </NInput>
  </FieldFrame>
</template>
