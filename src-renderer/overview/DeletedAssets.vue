<script setup lang="ts">
import { NButton } from 'naive-ui'
import { shallowRef } from 'vue'
import { api } from '../api/client.ts'
import type { Result } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import FormDialog from '../components/FormDialog.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { usePlant } from '../stores/plant.ts'
import { counted, shortMoment } from '../wording.ts'

type Deleted = Result<typeof api.assets.deleted>[number]

const plant = usePlant()
const deleted = useLatest(
  () => true,
  () => api.assets.deleted(),
  () => plant.assets?.length,
)
const doomed = shallowRef<Deleted | null>(null)

const bringBack = ({ id }: Deleted) =>
  plant.change(null, () => api.assets.undelete({ deletedId: id }))

async function remove() {
  const deletedId = doomed.value!.id
  // Its progress shows in the side bar, where it can be cancelled.
  void plant.change(null, () => api.assets.removeForGood({ deletedId })).then(deleted.ask)
  return true
}
</script>

<template>
  <PanelBox v-if="deleted.answer?.length || deleted.failure" title="Deleted assets">
    <WaitingNote v-if="deleted.failure" :of="deleted" />
    <p v-for="asset in deleted.answer" :key="asset.id" class="row">
      <strong class="name clipped">{{ asset.name }}</strong>
      <span class="muted"
        >{{ counted(asset.measurements, 'measurement') }}, deleted
        {{ shortMoment(asset.deletedAt) }}</span
      >
      <span v-if="asset.removing" class="pushed caution">Partly removed</span>
      <NButton
        v-else
        class="pushed"
        size="tiny"
        :aria-label="`Bring back ${asset.name}`"
        @click="bringBack(asset)"
        >Bring back</NButton
      >
      <NButton size="tiny" :aria-label="`Remove ${asset.name} for good`" @click="doomed = asset"
        >Remove for good…</NButton
      >
    </p>
    <FormDialog
      v-if="doomed"
      title="Remove for good?"
      confirm="Remove for good"
      danger
      :submit="remove"
      @close="doomed = null"
    >
      <p>
        This erases <strong>{{ doomed.name }}</strong> with its
        {{ counted(doomed.measurements, 'measurement') }}, labels, models and history. It cannot be
        undone.
      </p>
    </FormDialog>
  </PanelBox>
</template>

<style scoped>
.name {
  max-width: 280px;
}
</style>
