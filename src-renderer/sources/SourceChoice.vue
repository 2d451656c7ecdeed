<script setup lang="ts">
import { NButton, NProgress } from 'naive-ui'
import { computed, onUnmounted, shallowRef, watch } from 'vue'
import { useJobs } from '../stores/jobs.ts'
import { useNotices } from '../stores/notices.ts'
import { counted } from '../wording.ts'
import { discardCopy, locateDropped, type Chosen } from './copy-dropped.ts'
import { hovering, receiveDrops, type Dropped } from './dropping.ts'
import PathPicker from './PathPicker.vue'
import { usePathChoice } from './use-path-choice.ts'

/** In the inbox a manifest is found among the files. */
const { isPlant } = defineProps<{ isPlant?: boolean }>()
const chosen = defineModel<Chosen | null>({ required: true })
const [jobs, notices] = [useJobs(), useNotices()]
const { picker, choose } = usePathChoice()
const copying = shallowRef<AbortController | null>(null)
const copied = shallowRef(0)

const BUTTONS = { files: 'Files…', folder: 'Folder…', manifest: 'Manifest…' }

const offered = computed(() =>
  isPlant ? (['folder', 'files'] as const) : (['files', 'folder', 'manifest'] as const),
)

const description = computed(() => {
  const { manifest, paths = [] } = chosen.value ?? {}
  return manifest ?? (paths.length > 1 ? counted(paths.length, 'file') : paths[0])
})

async function pick(what: keyof typeof BUTTONS) {
  const paths = await choose(what)
  if (paths.length > 0) chosen.value = what === 'manifest' ? { manifest: paths[0] } : { paths }
}

async function take(dropped: Dropped[]) {
  copying.value?.abort()
  const { signal } = (copying.value = new AbortController())
  copied.value = 0
  const found = await notices.attempt(() =>
    locateDropped(dropped, signal, (share) => (copied.value = share)).catch((error) => {
      if (!signal.aborted) throw error
    }),
  )
  if (copying.value?.signal === signal) copying.value = null
  if (found) chosen.value = found
}

/** A copy that running work may be reading stays until Millwright ends. */
function leave(earlier: Chosen | null, next?: Chosen | null) {
  if (earlier?.base && earlier.base !== next?.base && jobs.running.length === 0)
    discardCopy(earlier.base)
}

receiveDrops(take)
watch(chosen, (next, earlier) => leave(earlier, next))
onUnmounted(() => leave(chosen.value))
</script>

<template>
  <div class="choice" :class="{ empty: !description, hovering }">
    <template v-if="copying">
      <strong>Taking in the dropped files…</strong>
      <NProgress
        class="bar"
        :percentage="100 * copied"
        :show-indicator="false"
        :height="6"
        color="var(--accent)"
      />
      <NButton size="small" @click="copying.abort()">Cancel</NButton>
    </template>
    <template v-else>
      <strong v-if="!description" class="whole">Drop files or a folder here, or choose them</strong>
      <NButton v-for="what in offered" :key="what" size="small" @click="pick(what)">{{
        BUTTONS[what]
      }}</NButton>
      <span v-if="description" class="clipped" :title="description">{{ description }}</span>
      <span v-else-if="isPlant" class="whole muted">
        The waveforms, spectra, logs and pictures of the whole plant, as the instruments saved
        them.<br />
        You see where each will go before anything is stored.
      </span>
      <span v-else class="whole muted">
        <slot
          >CSV and other text, Excel, WAV, MAT, TDMS, UFF, LabVIEW, NumPy, and thermal pictures.<br />
          A manifest is a table that lists files, with their times or labels.</slot
        >
      </span>
    </template>
    <PathPicker v-if="picker.what" :what="picker.what" @done="picker.done" />
  </div>
</template>

<style scoped>
.choice {
  display: flex;
  align-items: center;
  gap: 8px;
  border-radius: 6px;
}
.empty {
  flex-wrap: wrap;
  justify-content: center;
  gap: 12px 8px;
  padding: 26px 16px;
  border: 1px dashed var(--edge);
}
.hovering {
  outline: 2px solid var(--accent);
  background: color-mix(in srgb, var(--accent) 12%, transparent);
}
.whole {
  width: 100%;
  text-align: center;
}
.bar {
  width: 260px;
}
</style>
