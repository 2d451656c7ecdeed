<script setup lang="ts">
import { NButton } from 'naive-ui'
import { shallowRef } from 'vue'
import { EVENT_KINDS, type MaintenanceEvent } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import FormDialog from '../components/FormDialog.vue'
import PanelBox from '../components/PanelBox.vue'
import { usePlant } from '../stores/plant.ts'
import { shortMoment } from '../wording.ts'
import EventDialog from './EventDialog.vue'

const { asset } = defineProps<{ asset: Asset }>()
const plant = usePlant()
const editing = shallowRef<{ event?: MaintenanceEvent } | null>(null)
const removing = shallowRef<MaintenanceEvent | null>(null)

const titleOf = ({ kind, time }: MaintenanceEvent) => `${EVENT_KINDS[kind]}, ${shortMoment(time)}`

const remove = () =>
  plant.change(asset.id, () =>
    api.plant.removeEvent({ assetId: asset.id, eventId: removing.value!.id }),
  )
</script>

<template>
  <PanelBox title="Maintenance">
    <template #header>
      <NButton class="pushed" size="tiny" @click="editing = {}">Record work…</NButton>
    </template>
    <p v-if="asset.events.length === 0" class="muted">
      Nothing is recorded. Work shows on every trend, and a repair is checked by the next reading.
    </p>
    <ul v-else>
      <li v-for="event in asset.events.toReversed()" :key="event.id">
        <p class="row">
          <strong>{{ EVENT_KINDS[event.kind] }}</strong>
          <span class="muted">{{ shortMoment(event.time) }}</span>
          <NButton
            class="pushed"
            size="tiny"
            quaternary
            :aria-label="`Edit ${titleOf(event)}`"
            @click="editing = { event }"
            >Edit</NButton
          >
          <NButton
            size="tiny"
            quaternary
            :aria-label="`Remove ${titleOf(event)}`"
            @click="removing = event"
            >Remove</NButton
          >
        </p>
        <p>{{ event.note }}</p>
      </li>
    </ul>
    <EventDialog v-if="editing" :asset :event="editing.event" @close="editing = null" />
    <FormDialog
      v-if="removing"
      title="Remove this record?"
      confirm="Remove it"
      danger
      :submit="remove"
      @close="removing = null"
    >
      <p>{{ titleOf(removing) }}. {{ removing.note }}</p>
      <p v-if="removing.kind === 'repair'" class="muted">
        Later measurements will be judged as if there had been no repair.
      </p>
    </FormDialog>
  </PanelBox>
</template>

<style scoped>
ul {
  max-height: 260px;
  overflow-y: auto;
}
li {
  padding: 5px 0;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
</style>
