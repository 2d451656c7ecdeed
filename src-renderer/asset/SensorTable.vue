<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import {
  COMPONENTS,
  DIRECTIONS,
  ENDS,
  TEMPLATE_NAMES,
  TEMPLATES,
  type Direction,
} from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import TextField from '../components/TextField.vue'
import { capitalised } from '../wording.ts'
import BearingFields from './BearingFields.vue'
import { addPoint, addTemplate, type Draft } from './set-up-draft.ts'

/** The sensors that have readings, which stay listed. */
const { recorded } = defineProps<{ recorded: string[] }>()
const draft = defineModel<Draft>({ required: true })

const WAYS: [Direction | null, string][] = [
  [null, 'Not set'],
  ...DIRECTIONS.map((way): [Direction, string] => [way, capitalised(way)]),
]

const optional = <Value extends string>(
  values: readonly Value[],
): [Value | undefined, string][] => [
  [undefined, 'Not set'],
  ...values.map((value): [Value, string] => [value, capitalised(value)]),
]

const isAmong = (names: string[], name: string) =>
  names.some((other) => other.toLowerCase() === name.trim().toLowerCase())

const newPoint = ref('')
const canAdd = computed(() => {
  const names = draft.value.placements.map(({ sensor }) => sensor)
  return !isAmong(['', ...names], newPoint.value)
})

function add() {
  if (!canAdd.value) return
  addPoint(draft.value, newPoint.value.trim())
  newPoint.value = ''
}
</script>

<template>
  <table v-if="draft.placements.length > 0">
    <thead>
      <tr>
        <th>Sensor</th>
        <th>Component</th>
        <th>End</th>
        <th>Direction</th>
        <th>Shaft</th>
        <th class="widest">Bearing</th>
        <th class="last"><span class="unseen">Remove</span></th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(placement, at) in draft.placements" :key="placement.sensor">
        <th class="clipped" :title="placement.sensor">{{ placement.sensor }}</th>
        <td>
          <ChoiceField
            v-model="placement.component"
            :label="`Component of ${placement.sensor}`"
            bare
            :choices="optional(COMPONENTS)"
          />
        </td>
        <td>
          <ChoiceField
            v-model="placement.end"
            :label="`End of ${placement.sensor}`"
            bare
            :choices="optional(ENDS)"
          />
        </td>
        <td>
          <ChoiceField
            v-model="placement.direction"
            :label="`Direction of ${placement.sensor}`"
            bare
            :choices="WAYS"
          />
        </td>
        <td>
          <ChoiceField
            v-model="placement.shaftKey"
            :label="`Shaft of ${placement.sensor}`"
            bare
            :choices="draft.shafts.map(({ key, name }) => [key, name])"
          />
        </td>
        <td>
          <BearingFields
            v-model="placement.bearing"
            :label="`Bearing of ${placement.sensor}`"
            bare
            :none="placement.shaftKey === 0 ? 'The machine’s' : 'Not set'"
          />
        </td>
        <td>
          <NButton
            v-if="!isAmong(recorded, placement.sensor)"
            size="small"
            :aria-label="`Remove ${placement.sensor}`"
            @click="draft.placements.splice(at, 1)"
            >Remove</NButton
          >
        </td>
      </tr>
    </tbody>
  </table>
  <p v-else class="muted">
    The sensors are listed here once the asset has a measurement, or you can add them now.
  </p>
  <div class="row adding">
    <TextField
      v-model="newPoint"
      class="point"
      label="New point"
      bare
      placeholder="Such as M1H"
      @keydown.enter.prevent="add"
    />
    <NButton size="small" :disabled="!canAdd" @click="add">Add the point</NButton>
    <span class="muted pushed">Add the usual points of a</span>
    <NButton
      v-for="name in TEMPLATE_NAMES"
      :key="name"
      size="small"
      :title="TEMPLATES[name].title"
      @click="addTemplate(draft, name)"
      >{{ name.replace('-', ' ') }}</NButton
    >
  </div>
</template>

<style scoped>
table {
  table-layout: fixed;
}
.widest {
  width: 40%;
}
.last {
  width: 76px;
}
.adding {
  margin-top: 6px;
}
.point {
  width: 130px;
}
tbody th,
td {
  vertical-align: top;
}
tbody th {
  line-height: 28px;
}
</style>
