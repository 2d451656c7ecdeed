<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, useTemplateRef } from 'vue'
import { base64Of } from '../api/base64.ts'
import { api, failureOf } from '../api/client.ts'
import FieldFrame from '../components/FieldFrame.vue'
import type { ReportSetUp } from './types.ts'

const { setUp } = defineProps<{ setUp: ReportSetUp }>()
const emit = defineEmits<{ changed: [] }>()
const input = useTemplateRef('input')
const problem = ref('')

async function store(read: () => Promise<string | null>) {
  problem.value = ''
  try {
    await api.reports.setLogo({ picture: await read() })
    emit('changed')
  } catch (error) {
    const { reason, remedy } = failureOf(error)
    problem.value = `${reason} ${remedy ?? ''}`
  }
}

async function take() {
  const [file] = input.value!.files!
  const most = setUp.most.logoMegabytes
  // Emptied, so that the same file can be chosen again.
  input.value!.value = ''
  if (!file) return
  if (file.size <= most * 1e6) await store(() => base64Of(file))
  else problem.value = `A logo can be at most ${most} MB. Save it smaller.`
}
</script>

<template>
  <FieldFrame v-slot="{ id }" label="Logo, for every report" :problem>
    <div class="row">
      <input :id ref="input" type="file" accept="image/png,image/jpeg" hidden @change="take" />
      <img v-if="setUp.logo" :src="`data:image/png;base64,${setUp.logo}`" alt="The logo" />
      <NButton size="small" @click="input!.click()">{{
        setUp.logo ? 'Change…' : 'Choose a PNG or JPEG…'
      }}</NButton>
      <NButton v-if="setUp.logo" size="small" @click="store(async () => null)">Remove</NButton>
    </div>
  </FieldFrame>
</template>

<style scoped>
img {
  max-width: 110px;
  max-height: 28px;
  border-radius: 3px;
}
</style>
