<script setup lang="ts">
import { ref } from 'vue'
import type { PlantSettings } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'

defineEmits<{ close: [] }>()
const [plant, notices] = [usePlant(), useNotices()]
const draft = ref<PlantSettings>()
void notices.attempt(async () => (draft.value = await api.plant.settings()))

const save = () => plant.change(null, () => api.plant.saveSettings(draft.value!))
</script>

<template>
  <FormDialog
    v-if="draft"
    title="Deadlines and intervals"
    confirm="Save"
    :submit="save"
    :disabled="!Object.values(draft).every(Number.isFinite)"
    @close="$emit('close')"
  >
    <div class="halves">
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
    />
  </FormDialog>
</template>
