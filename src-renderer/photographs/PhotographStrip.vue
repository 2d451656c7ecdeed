<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, shallowRef, useTemplateRef } from 'vue'
import { MOST_PHOTOGRAPH_MEGABYTES } from '../../src-main/api/constants.ts'
import { base64Of } from '../api/base64.ts'
import { api, failureOf } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import WaitingNote from '../components/WaitingNote.vue'
import { shortMoment } from '../wording.ts'
import PhotographDialog, { type Photograph } from './PhotographDialog.vue'

/** An asset's photographs, or only those of its case or measurement. New ones join the same. */
const subject = defineProps<{ assetId: number; caseNumber?: number; measurementId?: number }>()
const emit = defineEmits<{ changed: [] }>()
const input = useTemplateRef('input')
const list = useLatest(() => ({ ...subject }), api.photographs.list)
const shown = shallowRef<Photograph | null>(null)
const problems = ref<string[]>([])
const waiting = ref(0)

async function add(to: typeof subject, file: File) {
  const refuse = (why: string) => problems.value.push(`${file.name}: ${why}`)
  if (file.size > MOST_PHOTOGRAPH_MEGABYTES * 1e6)
    return refuse(`It is over ${MOST_PHOTOGRAPH_MEGABYTES} MB. Save it smaller.`)
  try {
    await api.photographs.add({ ...to, picture: await base64Of(file) })
    await changed()
  } catch (error) {
    const { reason, remedy } = failureOf(error)
    refuse(`${reason} ${remedy ?? ''}`)
  }
}

async function take() {
  // The strip may be given another subject before the last file is in.
  const [to, files] = [{ ...subject }, [...input.value!.files!]]
  // Emptied, so that the same file can be chosen again.
  input.value!.value = ''
  problems.value = []
  waiting.value += files.length
  for (const file of files) {
    await add(to, file)
    waiting.value--
  }
}

async function changed() {
  await list.ask()
  emit('changed')
}

const choose = () => input.value!.click()
defineExpose({ choose })
</script>

<template>
  <div class="stack" role="group" aria-label="Photographs">
    <div class="row">
      <button
        v-for="one in list.current"
        :key="one.id"
        type="button"
        class="photograph"
        :title="one.caption"
        @click="shown = one"
      >
        <img
          :src="`data:image/jpeg;base64,${one.preview}`"
          :alt="one.caption || `Photograph of ${shortMoment(one.time)}`"
        />
      </button>
      <input
        ref="input"
        type="file"
        accept="image/jpeg,image/png"
        aria-label="Photograph files"
        multiple
        hidden
        @change="take"
      />
      <NButton size="small" :loading="waiting > 0" @click="choose">{{
        waiting > 0 ? `Adding ${waiting}…` : 'Add photographs…'
      }}</NButton>
    </div>
    <p v-for="problem in problems" :key="problem" class="small caution" role="alert">
      {{ problem }}
    </p>
    <WaitingNote v-if="list.failure" :of="list" />
    <PhotographDialog v-if="shown" :photograph="shown" @changed="changed" @close="shown = null" />
  </div>
</template>

<style scoped>
.photograph {
  padding: 0;
  overflow: hidden;
  border: 1px solid var(--edge);
  border-radius: 5px;
  background: none;
  cursor: zoom-in;
}
img {
  display: block;
  width: 104px;
  height: 78px;
  object-fit: cover;
}
</style>
