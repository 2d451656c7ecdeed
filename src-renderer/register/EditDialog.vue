<script setup lang="ts">
import { computed, reactive } from 'vue'
import {
  CLEARING_CELL,
  CRITICALITIES,
  MACHINE_CLASSES,
  TEMPLATES,
} from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import SuggestingField from '../asset/SuggestingField.vue'
import ChoiceField from '../components/ChoiceField.vue'
import TextField from '../components/TextField.vue'
import { capitalised, counted } from '../wording.ts'
import RevisionDialog from './RevisionDialog.vue'

const { assetIds } = defineProps<{ assetIds: number[] }>()

type Choices = [string, string][]
const titlesOf = (table: Record<string, { title: string }>): Choices =>
  Object.entries(table).map(([key, { title }]) => [key, title])
const orCleared = (choices: Choices): Choices => [
  ['', 'Unchanged'],
  ...choices,
  [CLEARING_CELL, 'Not set'],
]

/** Each under its header in the register. */
const FIELDS: {
  column: string
  label: string
  unit?: string
  example?: string
  choices?: Choices
}[] = [
  {
    column: 'criticality',
    label: 'Criticality',
    choices: orCleared(CRITICALITIES.map((one) => [one, capitalised(one)])),
  },
  { column: 'interval (days)', label: 'Measure every', unit: 'days' },
  { column: 'rpm', label: 'Shaft speed', unit: 'rpm' },
  { column: 'class', label: 'ISO class', choices: orCleared(titlesOf(MACHINE_CLASSES)) },
  { column: 'bearing', label: 'Bearing', example: 'Such as 6310-2Z/C3' },
  { column: 'make', label: 'Make' },
  { column: 'model', label: 'Model' },
  { column: 'power (kW)', label: 'Power', unit: 'kW' },
  {
    column: 'template',
    label: 'Add the points of',
    choices: [['', 'No template'], ...titlesOf(TEMPLATES)],
  },
  { column: 'drives', label: 'Drives', example: 'Such as belt 140/280' },
]

const cells = reactive<Record<string, string>>({
  area: '',
  twins: '',
  ...Object.fromEntries(FIELDS.map(({ column }) => [column, ''])),
})

const request = computed(() => {
  const filled = Object.entries(cells).filter(([, cell]) => cell.trim())
  return filled.length > 0 ? { assetIds, values: Object.fromEntries(filled) } : null
})
</script>

<template>
  <RevisionDialog
    :title="`Edit ${counted(assetIds.length, 'asset')}`"
    job="editAssets"
    :request
    :call="api.register.edit"
  >
    <p class="muted">An empty field changes nothing. Type {{ CLEARING_CELL }} to clear one.</p>
    <div class="grid">
      <SuggestingField v-model="cells.area" of="area" label="Area" />
      <SuggestingField v-model="cells.twins" of="twins" label="Twins" />
      <template v-for="{ column, label, unit, example, choices } in FIELDS" :key="column">
        <ChoiceField v-if="choices" v-model="cells[column]" :label :choices />
        <TextField v-else v-model="cells[column]" :label :unit :placeholder="example" />
      </template>
    </div>
  </RevisionDialog>
</template>

<style scoped>
.grid {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 8px 14px;
}
</style>
