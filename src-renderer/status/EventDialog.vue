<script setup lang="ts">
import { computed, ref } from 'vue'
import { EVENT_KINDS, type EventKind, type MaintenanceEvent } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import ChoiceField from '../components/ChoiceField.vue'
import DateField from '../components/DateField.vue'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import { usePlant } from '../stores/plant.ts'

/** Without an event it records a new one. */
const { asset, event } = defineProps<{ asset: Asset; event?: MaintenanceEvent }>()
const plant = usePlant()
const kind = ref<EventKind>(event?.kind ?? 'repair')
const time = ref<number | null>(event?.time ?? Date.now())
const note = ref(event?.note ?? '')
const after = ref<number | null>(null)
const isUnread = computed(() => !time.value || Number.isNaN(after.value))

const save = () =>
  plant.change(asset.id, () =>
    api.plant.saveEvent({
      assetId: asset.id,
      eventId: event?.id,
      kind: kind.value,
      time: time.value!,
      note: note.value,
      after: after.value ?? undefined,
    }),
  )
</script>

<template>
  <FormDialog
    :title="event ? 'Edit the record' : 'Record work'"
    confirm="Save"
    :submit="save"
    :disabled="isUnread"
  >
    <div class="halves">
      <ChoiceField
        v-model="kind"
        label="Kind"
        :choices="Object.entries(EVENT_KINDS) as [EventKind, string][]"
      />
      <DateField v-model="time" label="Finished at" />
    </div>
    <NumberField
      v-if="asset.measurements > 0 && asset.lastMeasured === null"
      v-model="after"
      label="After measurement number"
      :placeholder="event ? 'As before' : 'The last'"
      hint="These measurements have no dates, so the time cannot place the work among them."
    />
    <TextField v-model="note" label="Note" placeholder="Such as: drive-end bearing replaced" />
    <p v-if="kind === 'repair'" class="muted">
      The next reading is judged against the healthy baseline from before the repair. If it is good,
      the case closes; if not, the case stays open.
    </p>
  </FormDialog>
</template>
