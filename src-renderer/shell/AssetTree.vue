<script setup lang="ts">
import { computed, nextTick, reactive, ref, useId, useTemplateRef, watch } from 'vue'
import { matchesSearch } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import TextField from '../components/TextField.vue'
import { usePolling } from '../live/use-polling.ts'
import { usePlant } from '../stores/plant.ts'
import { areaKeys, assetKey, moveOf, rowsOf, treeOf } from './asset-tree.ts'
import { go, route } from './route.ts'
import { heightOf, itemOf } from './tree-item.ts'
import TreeRow from './TreeRow.vue'
import { useWindow } from './use-window.ts'

/** More assets than this get a search field, and more than that start with their areas shut. */
const [SEARCH_ABOVE, SHUT_ABOVE] = [10, 40]
const LOOK_EVERY_MS = 2000

const plant = usePlant()
const [box, field] = [useTemplateRef('box'), useTemplateRef('field')]
const id = useId()
const search = ref('')
const assets = computed(() => plant.assets ?? [])
const words = computed(() => (assets.value.length > SEARCH_ABOVE ? search.value.trim() : ''))

const recordingIds = ref<number[]>([])
usePolling(LOOK_EVERY_MS, async () => {
  const connected = await api.monitoring.connected()
  const ids = connected.filter((one) => one.recording).map((one) => one.assetId)
  if (ids.join() !== recordingIds.value.join()) recordingIds.value = ids
})

/** The areas that the user has opened or shut. A search shows all that it finds, and leaves these be. */
const [browsed, searched] = [reactive(new Map<string, boolean>()), reactive(new Map())]
const toggled = computed(() => (words.value ? searched : browsed))
const opens = (key: string) =>
  toggled.value.get(key) ?? (words.value !== '' || assets.value.length <= SHUT_ABOVE)

const tree = computed(() => {
  const found = assets.value.filter((one) => !words.value || matchesSearch(one, words.value))
  return treeOf(found.map((one) => itemOf(one, recordingIds.value.includes(one.id))))
})
const rows = computed(() => rowsOf(tree.value, opens))
const heights = computed(() => rows.value.map(heightOf))
const { tops, shown, measure } = useWindow(box, heights)

const cursorKey = ref('')
const cursor = computed(() =>
  Math.max(
    0,
    rows.value.findIndex(({ key }) => key === cursorKey.value),
  ),
)
/** The cursor's row is drawn wherever it is, since the tree names it to a screen reader. */
const drawn = computed(() =>
  [...rows.value.keys()].filter((at) => at === cursor.value || shown.value.includes(at)),
)

async function moveTo(key: string) {
  cursorKey.value = key
  await nextTick()
  box.value?.querySelector('.cursor')?.scrollIntoView({ block: 'nearest' })
}

const open = computed(() => plant.find(route.value.view === 'import' ? null : route.value.assetId))

function reveal() {
  if (!open.value || words.value) return
  for (const key of areaKeys(open.value.area)) browsed.set(key, true)
  void moveTo(assetKey(open.value.id))
}

watch([() => open.value?.id, () => open.value?.area], reveal, { immediate: true })
watch(words, () => {
  searched.clear()
  if (words.value) void moveTo(rows.value.find(({ asset }) => asset)?.key ?? '')
  else reveal()
})

function press(at: number) {
  const row = rows.value[at]
  if (!row) return
  cursorKey.value = row.key
  if (row.area) toggled.value.set(row.key, !row.isOpen)
  else go('status', row.asset.id)
}

function onKey(event: KeyboardEvent) {
  if (event.ctrlKey || event.metaKey || event.altKey) return
  const move = moveOf(rows.value, cursor.value, event.key)
  if (move === undefined) {
    // The letter then lands in the search field.
    if (event.key.length === 1) field.value?.querySelector('input')!.focus()
    return
  }
  event.preventDefault()
  if (move === 'press') press(cursor.value)
  else void moveTo(rows.value[move].key)
}
</script>

<template>
  <div v-if="assets.length > SEARCH_ABOVE" ref="field">
    <TextField
      v-model="search"
      label="Find an asset"
      bare
      placeholder="Find by name or tag"
      @keydown.down.prevent="box?.focus()"
      @keydown.enter="words && press(cursor)"
      @keydown.esc="search = ''"
    />
  </div>
  <h3 v-else-if="assets.length > 0">Assets</h3>
  <nav aria-label="Assets">
    <div
      v-if="rows.length > 0"
      ref="box"
      role="tree"
      tabindex="0"
      aria-label="Areas and their assets"
      :aria-activedescendant="`${id}-${cursor}`"
      @scroll="measure"
      @keydown="onKey"
      @focusin="box!.focus()"
    >
      <div class="rows" role="none" :style="{ height: `${tops.at(-1)}px` }">
        <TreeRow
          v-for="at in drawn"
          :id="`${id}-${at}`"
          :key="rows[at].key"
          :class="{ cursor: at === cursor }"
          :style="{ top: `${tops[at]}px`, height: `${heights[at]}px` }"
          :row="rows[at]"
          :is-current="!!open && rows[at].asset?.id === open.id"
          @click="press(at)"
        />
      </div>
    </div>
    <p v-else-if="words" class="none muted" role="status">None matches.</p>
  </nav>
</template>

<style scoped>
h3,
.none {
  padding: 0 8px;
}
nav {
  flex: 1;
  min-height: 0;
}
[role='tree'] {
  height: 100%;
  overflow-y: auto;
  outline: 0;
  scrollbar-width: thin;
}
.rows {
  position: relative;
}
.rows > * {
  position: absolute;
  width: 100%;
  border-radius: 5px;
}
:focus-visible .cursor {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
</style>
