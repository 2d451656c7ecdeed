<script lang="ts">
import { shallowReactive } from 'vue'
import type { Edit } from './stops.ts'

interface Draft {
  name: string
  everyDays: number | null
  edit: Edit
}

/** What is not saved is still there after a look at another view. A new route's key is null. */
const drafts = shallowReactive(new Map<number | null, Draft>())
</script>

<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { go } from '../shell/route.ts'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'
import AssetChoices from './AssetChoices.vue'
import StopList from './StopList.vue'
import { added, pointsOf, stopsOf } from './stops.ts'
import type { Choice } from './types.ts'

const { routeId } = defineProps<{ routeId: number | null }>()
const [notices, plant] = [useNotices(), usePlant()]
const isDeleting = ref(false)

async function load() {
  const [choices, route] = await Promise.all([
    api.routes.choices(),
    routeId === null ? null : api.routes.get({ routeId }),
  ])
  if (drafts.has(routeId)) return choices
  const stops = stopsOf(route?.points ?? [])
  const everyDays = route?.everyDays ?? (await api.plant.settings()).measureEveryDays
  const edit = { stops, row: { stop: Math.max(0, stops.length - 1), point: null } }
  drafts.set(routeId, shallowReactive({ name: route?.name ?? '', everyDays, edit }))
  return choices
}

const choices = useLatest(() => true, load)
const draft = computed(() => drafts.get(routeId))
const assets = computed(() => new Map(choices.answer!.map((asset) => [asset.id, asset])))
const listed = computed(() => new Set(draft.value!.edit.stops.map(({ assetId }) => assetId)))

function add(chosen: Choice[]) {
  const stops = chosen.map(({ id, sensors }) => ({ assetId: id, sensors }))
  draft.value!.edit = added(draft.value!.edit, stops)
}

function leave(toRouteId: number | null) {
  drafts.delete(routeId)
  go('routes', toRouteId ?? undefined)
  return true
}

async function save() {
  const { name, everyDays, edit } = draft.value!
  const points = pointsOf(edit.stops).filter(({ assetId }) => assets.value.has(assetId))
  const route = { routeId: routeId ?? undefined, name, everyDays: everyDays!, points }
  const saved = await notices.attempt(() => api.routes.save(route))
  if (saved && leave(saved.routeId)) await plant.refresh()
}

const remove = async () =>
  (await plant.change(null, () => api.routes.remove({ routeId: routeId! }))) && leave(null)
</script>

<template>
  <WaitingNote v-if="!choices.answer || !draft" :of="choices" />
  <div v-else class="page">
    <header class="row">
      <h1>{{ routeId === null ? 'New route' : 'Edit the route' }}</h1>
      <TextField v-model="draft.name" class="name pushed" label="Name" />
      <NumberField v-model="draft.everyDays" class="days" label="Walk it every" unit="days" />
      <NButton v-if="routeId" class="pushed" size="small" @click="isDeleting = true"
        >Delete…</NButton
      >
      <NButton :class="{ pushed: !routeId }" size="small" @click="leave(routeId)">Cancel</NButton>
      <NButton
        size="small"
        type="primary"
        :disabled="!draft.name.trim() || !draft.everyDays"
        @click="save"
        >Save the route</NButton
      >
    </header>
    <div class="lists">
      <AssetChoices :choices="choices.answer" :listed @add="add" />
      <StopList v-model="draft.edit" :assets />
    </div>
    <FormDialog
      v-if="isDeleting"
      title="Delete the route"
      confirm="Delete"
      danger
      :submit="remove"
      @close="isDeleting = false"
    >
      <p>Its order and the summaries of its walks go. All readings, notes and photographs stay.</p>
    </FormDialog>
  </div>
</template>

<style scoped>
header {
  align-items: end;
}
.name {
  width: 320px;
}
.days {
  width: 130px;
}
.lists {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  gap: 12px;
  min-height: 320px;
}
</style>
