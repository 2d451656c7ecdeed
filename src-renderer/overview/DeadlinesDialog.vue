<script setup lang="ts">
import { ref } from 'vue'
import type { PlantSettings } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { usePlant } from '../stores/plant.ts'

defineEmits<{ close: [] }>()
const plant = usePlant()
const draft = ref<PlantSettings>()
const stored = useLatest(
  () => true,
  async () => (draft.value = await api.plant.settings()),
)

const save = () => plant.change(null, () => api.plant.saveSettings(draft.value!))
</script>

<template>
  <FormDialog
    title="Deadlines and intervals"
    confirm="Save"
    :submit="save"
    :disabled="!draft || !Object.values(draft).every(Number.isFinite)"
    @close="$emit('close')"
  >
    <template v-if="draft"
      ><div class="halves">
        <NumberField v-model="draft.mildDays" label="Mild: maintain within" unit="days" />
        <NumberField v-model="draft.moderateDays" label="Moderate: repair within" unit="days" />
      </div>
      <p class="small muted">
        Each is counted from when the level was first reached. A fault is due at once.
      </p>
      <NumberField
        v-model="draft.measureEveryDays"
        label="Measure a normal machine every"
        unit="days"
        hint="Worse levels are measured more often. An asset can have an interval of its own."
      /> </template
    ><WaitingNote v-else :of="stored"
  /></FormDialog>
</template>
