<script setup lang="ts">
import { DIRECTIONS, type Direction } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import { capitalised } from '../wording.ts'
import BearingFields from './BearingFields.vue'
import type { Draft } from './set-up-draft.ts'

const draft = defineModel<Draft>({ required: true })

const WAYS: [Direction | null, string][] = [
  [null, 'Not set'],
  ...DIRECTIONS.map((way): [Direction, string] => [way, capitalised(way)]),
]
</script>

<template>
  <table v-if="draft.placements.length > 0">
    <thead>
      <tr>
        <th>Sensor</th>
        <th>Direction</th>
        <th>Shaft</th>
        <th class="widest">Bearing</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="placement in draft.placements" :key="placement.sensor">
        <th class="clipped" :title="placement.sensor">{{ placement.sensor }}</th>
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
      </tr>
    </tbody>
  </table>
  <p v-else class="muted">The sensors are listed here once the asset has a measurement.</p>
</template>

<style scoped>
table {
  table-layout: fixed;
}
.widest {
  width: 56%;
}
tbody th,
td {
  vertical-align: top;
}
tbody th {
  line-height: 28px;
}
</style>
