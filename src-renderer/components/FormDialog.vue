<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import DialogBox from './DialogBox.vue'

/** A short form. It closes once `submit` gives true. */
const { submit, disabled } = defineProps<{
  title: string
  confirm: string
  submit: () => Promise<boolean>
  disabled?: boolean
  danger?: boolean
}>()
const emit = defineEmits<{ close: [] }>()
const busy = ref(false)

async function send() {
  if (disabled || busy.value) return
  busy.value = true
  if (await submit()) emit('close')
  busy.value = false
}
</script>

<template>
  <DialogBox :title :width="540" unsaved @close="emit('close')">
    <form class="stack" @submit.prevent="send" @keydown.ctrl.enter.prevent="send">
      <slot />
      <div class="row buttons">
        <NButton :disabled="busy" @click="emit('close')">Cancel</NButton>
        <NButton
          :type="danger ? 'error' : 'primary'"
          attr-type="submit"
          :disabled
          :loading="busy"
          >{{ confirm }}</NButton
        >
      </div>
    </form>
  </DialogBox>
</template>

<style scoped>
.buttons {
  justify-content: end;
}
form {
  overflow-wrap: anywhere;
}
</style>
