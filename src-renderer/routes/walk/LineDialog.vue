<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import FormDialog from '../../components/FormDialog.vue'
import TextField from '../../components/TextField.vue'
import { vFocus } from './focus.ts'

/** Asks for one line of text, which Enter sends. */
const { initial = '', save } = defineProps<{
  title: string
  confirm: string
  label: string
  hint: string
  initial?: string
  unit?: string
  offers?: readonly string[]
  mayBeEmpty?: boolean
  save: (text: string) => Promise<boolean>
}>()
const text = ref(initial)
</script>

<template>
  <FormDialog
    :title
    :confirm
    :submit="() => save(text.trim())"
    :disabled="!mayBeEmpty && !text.trim()"
  >
    <TextField v-model="text" v-focus="'input'" :label :hint :unit />
    <div v-if="offers" class="row">
      <NButton v-for="offer in offers" :key="offer" size="small" @click="text = offer">{{
        offer
      }}</NButton>
    </div>
  </FormDialog>
</template>
