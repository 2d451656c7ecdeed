<script lang="ts">
/** The picker opens where it was last left. */
let lastFolder: string | undefined
</script>

<script setup lang="ts">
import { NButton, NModal } from 'naive-ui'
import { computed, ref, shallowRef, useTemplateRef } from 'vue'
import { api, failureOf } from '../api/client.ts'
import type { Listing } from '../api/types.ts'
import TextField from '../components/TextField.vue'
import { counted, whole } from '../wording.ts'
import type { Wanted } from './use-path-choice.ts'

const TITLES = {
  files: 'Choose recordings',
  folder: 'Choose a folder of recordings',
  manifest: 'Choose a manifest',
  table: 'Choose a table',
  backup: 'Choose a backup',
  destination: 'Choose where to save',
}

const { what } = defineProps<{ what: Wanted }>()
const emit = defineEmits<{ done: [paths: string[]] }>()

const listing = shallowRef<Listing | null>(null)
const list = useTemplateRef('list')
const typed = ref('')
const problem = ref('')
const ticked = ref<string[]>([])
/** The first listing fills in the path, which must not happen under the user's typing. */
const isOpen = ref(false)
const newName = ref<string | null>(null)
const edited = computed(() => typed.value !== listing.value?.folder)
const wantsFolder = computed(() => what === 'folder' || what === 'destination')
const result = computed(() => (wantsFolder.value ? [listing.value!.folder] : ticked.value))

let lastTurn = 0

async function open(path?: string): Promise<boolean> {
  const [typedBefore, turn] = [typed.value, ++lastTurn]
  try {
    const found = await api.imports.browse({ path })
    if (turn !== lastTurn) return false
    listing.value = found
  } catch (error) {
    tell(error)
    return false
  }
  lastFolder = listing.value.folder
  if (typed.value === typedBefore) typed.value = lastFolder
  ticked.value = listing.value.file ? [listing.value.file] : []
  problem.value = ''
  return true
}

function tell(error: unknown) {
  const { reason, remedy } = failureOf(error)
  problem.value = `${reason} ${remedy ?? ''}`
}

async function makeFolder() {
  const request = { path: listing.value!.folder, name: newName.value! }
  const path = await api.imports.makeFolder(request).catch(tell)
  if (path && (await open(path))) newName.value = null
}

/** The pressed entry goes with the old listing, so the focus moves to the list. */
async function enter(path: string) {
  list.value!.focus()
  if (await open(path)) list.value?.scrollTo(0, 0)
}

/** Windows puts quotation marks around a path that is copied. */
const openTyped = () => open(typed.value.trim().replace(/^"(.*)"$/, '$1') || undefined)

async function finish() {
  if (edited.value && !(await openTyped())) return
  if (result.value.length > 0) emit('done', result.value)
}

// The last folder may have gone since.
void open(lastFolder)
  .then((isFound) => isFound || open())
  .then(() => (isOpen.value = true))
</script>

<template>
  <NModal
    show
    preset="card"
    :title="TITLES[what]"
    size="small"
    style="width: 640px"
    @update:show="emit('done', [])"
  >
    <div class="stack">
      <form class="fields" @submit.prevent="openTyped">
        <NButton size="small" :disabled="!listing?.parent" @click="open(listing!.parent!)"
          >↑ Up</NButton
        >
        <TextField
          v-model="typed"
          class="path"
          label="Path"
          bare
          placeholder="Type or paste a path"
          :problem
          :disabled="!isOpen"
        />
        <NButton size="small" attr-type="submit">Go</NButton>
      </form>
      <ul ref="list" tabindex="-1" aria-label="Content of the folder">
        <li v-for="{ name, path, isFolder } in listing?.entries" :key="path">
          <button v-if="isFolder" class="entry" @click="enter(path)">
            <span class="muted" aria-hidden="true">▸</span> <strong>{{ name }}</strong>
          </button>
          <p v-else-if="wantsFolder" class="file muted">{{ name }}</p>
          <label v-else class="entry">
            <input v-if="what === 'files'" v-model="ticked" type="checkbox" :value="path" />
            <input v-else v-model="ticked[0]" type="radio" name="manifest" :value="path" />
            {{ name }}
          </label>
        </li>
      </ul>
      <form v-if="newName !== null" class="fields" @submit.prevent="makeFolder">
        <TextField
          v-model="newName"
          class="path"
          label="Name of the new folder"
          bare
          placeholder="Name of the new folder"
        />
        <NButton size="small" attr-type="submit" :disabled="!newName.trim()">Create</NButton>
        <NButton size="small" @click="newName = null">Cancel</NButton>
      </form>
      <div v-else class="row">
        <NButton v-if="wantsFolder" size="small" :disabled="!listing" @click="newName = ''"
          >New folder…</NButton
        >
        <span v-if="listing" class="muted">
          {{ counted(listing.total, 'item')
          }}{{
            listing.total > listing.entries.length
              ? `, the first ${whole(listing.entries.length)} shown`
              : ''
          }}{{ what === 'files' ? `, ${whole(ticked.length)} ticked` : '' }}
        </span>
        <NButton
          class="pushed"
          type="primary"
          :disabled="!isOpen || (!edited && result.length === 0)"
          @click="finish"
        >
          {{ wantsFolder ? 'Choose this folder' : 'Choose' }}
        </NButton>
      </div>
    </div>
  </NModal>
</template>

<style scoped>
.path {
  flex: 1;
}
ul {
  height: min(340px, 50vh);
  padding: 4px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: 5px;
}
li {
  content-visibility: auto;
  contain-intrinsic-size: auto 30px;
}
.file {
  padding: 5px 8px 5px 20px;
}
input {
  margin: 0 4px 0 0;
  vertical-align: -2px;
  accent-color: var(--accent);
}
</style>
