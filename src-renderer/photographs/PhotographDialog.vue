<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '../api/client.ts'
import type { Result } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import DialogBox from '../components/DialogBox.vue'
import TextField from '../components/TextField.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useNotices } from '../stores/notices.ts'
import { shortMoment } from '../wording.ts'

export type Photograph = Result<typeof api.photographs.list>[number]

const { photograph } = defineProps<{ photograph: Photograph }>()
const emit = defineEmits<{ changed: []; close: [] }>()
const notices = useNotices()
const caption = ref(photograph.caption)
const removing = ref(false)
const whole = useLatest(() => ({ id: photograph.id }), api.photographs.get)

const source = computed(() => {
  const { type, picture } = whole.current ?? { type: 'image/jpeg', picture: photograph.preview }
  return `data:${type};base64,${picture}`
})

async function finish(call: () => Promise<unknown>) {
  if (!(await notices.attempt(() => call().then(() => true)))) return
  emit('changed')
  emit('close')
}

const save = () =>
  finish(() => api.photographs.setCaption({ id: photograph.id, caption: caption.value }))
const remove = () => finish(() => api.photographs.remove({ id: photograph.id }))
</script>

<template>
  <DialogBox
    :title="`Photograph added ${shortMoment(photograph.time)}`"
    :width="860"
    :unsaved="caption !== photograph.caption"
    @close="emit('close')"
  >
    <form class="stack" @submit.prevent="save">
      <img :src="source" :alt="photograph.caption || 'The photograph'" />
      <WaitingNote v-if="whole.failure" :of="whole" />
      <TextField v-model="caption" label="Caption" placeholder="What it shows" />
      <div class="row">
        <NButton v-if="removing" size="small" type="error" @click="remove"
          >Remove it for good</NButton
        >
        <NButton v-else size="small" @click="removing = true">Remove…</NButton>
        <NButton class="pushed" size="small" type="primary" attr-type="submit">Save</NButton>
      </div>
    </form>
  </DialogBox>
</template>

<style scoped>
img {
  width: 100%;
  height: 62vh;
  object-fit: contain;
}
</style>
