<script setup lang="ts">
import { NButton } from 'naive-ui'
import { onActivated, onDeactivated, onMounted, onUnmounted, shallowRef } from 'vue'
import { api, withoutFlags } from '../api/client.ts'
import type { Result } from '../api/types.ts'
import PanelBox from '../components/PanelBox.vue'
import PathPicker from '../sources/PathPicker.vue'
import RejectedFiles from '../sources/RejectedFiles.vue'
import { usePathChoice } from '../sources/use-path-choice.ts'
import { useNotices } from '../stores/notices.ts'
import { link } from '../shell/route.ts'
import { counted, shortMoment } from '../wording.ts'

defineEmits<{ sort: [] }>()
const LOOK_EVERY_MS = 2000

const notices = useNotices()
const { picker, choose } = usePathChoice()
const status = shallowRef<Result<typeof api.inbox.watchStatus>>()
let timer: ReturnType<typeof setInterval> | undefined

async function show(call: typeof api.inbox.watchStatus) {
  status.value = (await notices.attempt(call)) ?? status.value
}

async function start(path?: string) {
  const folder = path ?? (await choose('folder'))[0]
  if (folder) await show(() => api.inbox.watch({ path: folder }))
}

function follow() {
  clearInterval(timer)
  const look = () => show(() => api.inbox.watchStatus())
  timer = setInterval(look, LOOK_EVERY_MS)
  void look()
}
for (const hook of [onMounted, onActivated]) hook(follow)
for (const hook of [onUnmounted, onDeactivated]) hook(() => clearInterval(timer))
</script>

<template>
  <PanelBox title="Watched folder">
    <template #header>
      <template v-if="status?.folder">
        <span class="clipped" :title="status.folder">{{ status.folder }}</span>
        <span class="pushed" />
        <NButton v-if="!status.isWatching" size="small" @click="start(status.folder)"
          >Watch it now</NButton
        >
        <NButton size="small" @click="show(() => api.inbox.stopWatching())">Stop watching</NButton>
      </template>
      <NButton v-else class="pushed" size="small" @click="start()">Watch a folder…</NButton>
    </template>
    <p v-if="!status?.folder" class="muted">
      What arrives in it is sorted by the same rules and imported, whenever Millwright is open. What
      is in question waits here.
    </p>
    <p v-if="status?.trouble" class="caution" role="alert">{{ withoutFlags(status.trouble) }}</p>
    <template v-if="status?.isWatching">
      <p role="status">
        <template v-if="status.lastImportAt">
          {{ counted(status.imported, 'measurement') }} stored, the last on
          {{ shortMoment(status.lastImportAt) }}.
          <a :href="link('review')">Review the exceptions</a>.
        </template>
        <template v-else>Watching. Nothing new has been stored yet.</template>
        <template v-if="status.arriving > 0">
          {{ counted(status.arriving, 'file') }} still being written.</template
        >
      </p>
      <div v-if="status.waiting > 0" class="row">
        <span class="caution">{{ counted(status.waiting, 'file') }} in question.</span>
        <NButton size="small" type="primary" @click="$emit('sort')">Sort them</NButton>
      </div>
      <RejectedFiles :rejected="status.rejected" />
    </template>
    <PathPicker v-if="picker.what" :what="picker.what" @done="picker.done" />
  </PanelBox>
</template>
