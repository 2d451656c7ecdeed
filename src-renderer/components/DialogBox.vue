<script setup lang="ts">
import { NButton, NModal } from 'naive-ui'
import { ref } from 'vue'
import { isEntry } from '../shell/input.ts'
import { useNotices } from '../stores/notices.ts'

/** Where closing would lose what has been entered, Escape and the cross ask first. */
const { unsaved } = defineProps<{ title: string; width: number; unsaved?: boolean }>()
const emit = defineEmits<{ close: [] }>()
const notices = useNotices()
const asking = ref(false)
let isFilledIn = false

function note(event: Event) {
  if (isEntry(event)) [isFilledIn, asking.value] = [true, false]
}

function close() {
  notices.dismiss()
  emit('close')
}

function leave() {
  if (unsaved && isFilledIn) asking.value = true
  else close()
}
</script>

<template>
  <NModal
    show
    preset="card"
    :title
    size="small"
    :style="{ width: `min(${width}px, 96vw)` }"
    :mask-closable="false"
    @update:show="leave"
  >
    <template #header-extra>
      <div v-if="asking" class="row question">
        <span class="caution" role="alert">Discard your entries?</span>
        <NButton size="tiny" @click="asking = false">Keep editing</NButton>
        <NButton size="tiny" type="warning" @click="close">Discard</NButton>
      </div>
      <slot v-else name="actions" />
    </template>
    <div @input.capture="note" @click.capture="note"><slot /></div>
  </NModal>
</template>

<style scoped>
.question {
  height: 0;
  flex-wrap: nowrap;
  white-space: nowrap;
}
</style>
