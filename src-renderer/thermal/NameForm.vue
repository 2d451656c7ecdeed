<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { onMounted, reactive, useTemplateRef } from 'vue'
import TextField from '../components/TextField.vue'

const emit = defineEmits<{ save: [region: { name: string; ambient: boolean }]; cancel: [] }>()
const region = reactive({ name: '', ambient: false })
const form = useTemplateRef('form')

onMounted(() => form.value!.querySelector('input')!.focus())
</script>

<template>
  <form
    ref="form"
    class="stack"
    @submit.prevent="emit('save', region)"
    @keydown.esc="emit('cancel')"
  >
    <TextField
      v-model="region.name"
      label="Name of the region"
      placeholder="Such as drive-end bearing"
    />
    <NCheckbox v-model:checked="region.ambient">It stands at room temperature</NCheckbox>
    <div class="row">
      <NButton size="small" type="primary" attr-type="submit" :disabled="!region.name.trim()"
        >Follow this region</NButton
      >
      <NButton size="small" @click="emit('cancel')">Cancel</NButton>
    </div>
  </form>
</template>
