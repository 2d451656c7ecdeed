<script lang="ts">
import { ref } from 'vue'

/** A meter shows the same unit from one point to the next. */
const lastMeasure = ref('')
</script>

<script setup lang="ts">
import { useId } from 'vue'
import { mostIn } from '../../../src-main/api/constants.ts'
import { api } from '../../api/client.ts'
import ChoiceField from '../../components/ChoiceField.vue'
import FormDialog from '../../components/FormDialog.vue'
import TextField from '../../components/TextField.vue'
import { MEASURE_CHOICES, MEASURES } from '../../status/meter-units.ts'
import type { WalkMachine } from '../types.ts'
import { vFocus } from './focus.ts'
import type { Step } from './use-walk.ts'

const { point, act } = defineProps<{
  machine: WalkMachine
  point: WalkMachine['points'][number]
  act: (step: Step) => Promise<boolean>
}>()
const [sensor, text, measure] = [ref(point.sensor), ref(''), ref(lastMeasure.value)]
const suggestions = useId()

const save = () =>
  act(async (at) => {
    const stated = MEASURES[(lastMeasure.value = measure.value)]
    const value = await api.imports.parseNumber({ text: text.value, most: mostIn(stated.unit) })
    return api.routes.enter({ ...at, value: { ...stated, sensor: sensor.value, value } })
  })
</script>

<template>
  <FormDialog
    :title="`Type a value for ${machine.name}`"
    confirm="Save"
    :submit="save"
    :disabled="!text.trim() || !measure || !sensor.trim()"
  >
    <div v-focus="'input'" class="halves">
      <TextField v-model="text" label="Value" />
      <ChoiceField v-model="measure" label="Unit" :choices="MEASURE_CHOICES" />
    </div>
    <TextField
      v-model="sensor"
      label="Point"
      :list="suggestions"
      hint="A new name, such as for a bearing’s temperature, adds a point to this walk."
    />
    <datalist :id="suggestions">
      <option v-for="one in machine.points" :key="one.id" :value="one.sensor" />
    </datalist>
  </FormDialog>
</template>
