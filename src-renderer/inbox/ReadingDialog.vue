<script setup lang="ts">
import { computed, reactive } from 'vue'
import { UNITS } from '../../src-main/api/constants.ts'
import type { InboxQuestion, StatedReading, Unit } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import FormDialog from '../components/FormDialog.vue'
import NumberField from '../components/NumberField.vue'
import DateOrderField from '../sources/DateOrderField.vue'
import { SCALING_CHOICES } from '../sources/channel-rows.ts'
import type { Inbox } from './use-inbox.ts'

const { question, answer } = defineProps<{ question: InboxQuestion; answer: Inbox['answer'] }>()
const { word, lacks = [], unnamedColumns = [] } = question
const form = reactive({
  unit: null as Unit | null,
  column: null as number | null,
  rateHz: null as number | null,
  scaling: null as StatedReading['scaling'] | null,
  dateOrder: null as NonNullable<StatedReading['dateOrder']> | null,
})

const UNIT_CHOICES = (Object.keys(UNITS) as Unit[])
  .filter((unit) => ![null, 'speed', 'load'].includes(UNITS[unit].kind))
  .map((unit) => [unit, unit] as const)
const columns = lacks.includes('unit') ? unnamedColumns : []
const isComplete = computed(
  () => lacks.every((what) => form[what]) && (columns.length === 0 || form.column !== null),
)

function submit() {
  const reading: StatedReading = Object.fromEntries(lacks.map((what) => [what, form[what]]))
  if (form.column !== null) {
    const kind = UNITS[form.unit!].kind!
    reading.channels = [{ source: String(form.column), name: kind, kind, unit: form.unit! }]
    delete reading.unit
  }
  return answer([{ rule: { kind: 'reading', word, reading } }])
}
</script>

<template>
  <FormDialog
    title="State what the files do not"
    confirm="Use this"
    :submit
    :disabled="!isComplete"
  >
    <p>{{ question.reason }}</p>
    <ChoiceField
      v-if="columns.length > 0"
      v-model="form.column"
      label="The column to read"
      :choices="columns.map((column) => [column, `Column ${column}`] as const)"
    />
    <ChoiceField
      v-if="lacks.includes('unit')"
      v-model="form.unit"
      label="Unit"
      :choices="UNIT_CHOICES"
    />
    <NumberField
      v-if="lacks.includes('rateHz')"
      v-model="form.rateHz"
      label="Sample rate"
      unit="Hz"
    />
    <ChoiceField
      v-if="lacks.includes('scaling')"
      v-model="form.scaling"
      label="The amplitudes are"
      :choices="SCALING_CHOICES"
    />
    <DateOrderField v-if="lacks.includes('dateOrder')" v-model="form.dateOrder" />
    <p class="muted">See the instrument’s settings. It is remembered for files like these.</p>
  </FormDialog>
</template>
