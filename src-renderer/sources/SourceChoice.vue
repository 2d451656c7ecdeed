<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { bridge } from '../api/client.ts'
import { useNotices } from '../stores/notices.ts'
import { counted } from '../wording.ts'
import PathPicker, { type Wanted } from './PathPicker.vue'
import type { SourceForm } from './use-source-form.ts'

const chosen = defineModel<SourceForm['chosen']>({ required: true })
const notices = useNotices()
const picking = ref<Wanted | null>(null)

const BUTTONS: Record<Wanted, string> = {
  files: 'Files…',
  folder: 'Folder…',
  manifest: 'Manifest…',
}

const description = computed(() => {
  const { manifest, paths = [] } = chosen.value ?? {}
  return manifest ?? (paths.length > 1 ? counted(paths.length, 'file') : paths[0])
})

async function choose(what: Wanted) {
  if (bridge) take(what, (await notices.attempt(() => bridge!.choosePaths(what))) ?? [])
  else picking.value = what
}

function take(what: Wanted, paths: string[]) {
  picking.value = null
  if (paths.length > 0) chosen.value = what === 'manifest' ? { manifest: paths[0] } : { paths }
}
</script>

<template>
  <div class="choice">
    <NButton v-for="(text, what) in BUTTONS" :key="what" size="small" @click="choose(what)">{{
      text
    }}</NButton>
    <span v-if="description" class="clipped" :title="description">{{ description }}</span>
    <span v-else class="muted"
      >Delimited text (CSV), MAT or WAV. A manifest is a CSV that lists files, with their times or
      labels.</span
    >
    <PathPicker v-if="picking" :what="picking" @done="take(picking, $event)" />
  </div>
</template>

<style scoped>
.choice {
  display: flex;
  align-items: center;
  gap: 8px;
}
</style>
