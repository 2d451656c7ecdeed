<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import { LEVELS, roughSpan, SENSOR_PROBLEMS } from '../../src-main/api/constants.ts'
import type { SensorRow } from '../api/types.ts'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'
import TablePager from '../components/TablePager.vue'
import TextField from '../components/TextField.vue'
import { capitalised, shortMoment } from '../wording.ts'
import IndicatorCell from './IndicatorCell.vue'
import { cellOf, columnsOf, worstFirst, type Choice } from './sensor-table.ts'

/** The usual machine's twelve points, with a few probes. */
const PAGE_SIZE = 16

const STEPS: Record<string, [down: number, right: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
}

const { sensors } = defineProps<{ sensors: SensorRow[] }>()
const choice = defineModel<Choice | null>({ required: true })
const table = useTemplateRef('table')
const search = ref('')
const first = ref(0)

const isMany = computed(() => sensors.length > PAGE_SIZE)
const columns = computed(() => columnsOf(sensors))
// On one page they keep their order along the machine.
const listed = computed(() =>
  (isMany.value ? worstFirst(sensors) : sensors).filter(({ name }) =>
    name.toLowerCase().includes(search.value.trim().toLowerCase()),
  ),
)
watch(search, () => (first.value = 0))

const rows = computed(() =>
  listed.value.slice(first.value, first.value + PAGE_SIZE).map((sensor) => ({
    sensor,
    cells: columns.value.map((column) => cellOf(sensor, column)),
  })),
)

/** The chosen cell's row among all that are listed, and its column. */
const chosenAt = computed(() => [
  listed.value.findIndex(({ id }) => id === choice.value?.sensorId),
  columns.value.findIndex(({ indicators }) => indicators.includes(choice.value!.indicator)),
])
const isChosen = (row: number, column: number) =>
  choice.value !== null && chosenAt.value[0] === first.value + row && chosenAt.value[1] === column
/** Then it is the table's only tab stop, and the arrow keys reach the rest. */
const showsChoice = computed(() =>
  rows.value.some(({ sensor }) => sensor.id === choice.value?.sensorId),
)

/** To the next cell that holds a value, turning the page if need be. */
async function step(event: KeyboardEvent, row: number, column: number) {
  const [down, right] = STEPS[event.key] ?? []
  if (down === undefined || right === undefined) return
  event.preventDefault()
  for (row += first.value; listed.value[(row += down)] && columns.value[(column += right)];) {
    const cell = cellOf(listed.value[row], columns.value[column])
    if (!cell) continue
    choice.value = { sensorId: listed.value[row].id, indicator: cell.indicator }
    first.value = row - (row % PAGE_SIZE)
    await nextTick()
    return table.value!.querySelector<HTMLElement>('[aria-pressed="true"]')?.focus()
  }
}

function ageOf(time: number | null) {
  if (time === null) return 'Undated'
  return Date.now() - time < 120_000 ? 'Now' : roughSpan(Date.now() - time)
}
</script>

<template>
  <PanelBox class="sensors" title="Sensors">
    <template #header>
      <span class="small muted"
        >Each one’s last reading of the running machine{{
          isMany ? ', worst first.' : '. Choose a value for its trend.'
        }}</span
      >
      <TextField
        v-if="isMany"
        v-model="search"
        class="search"
        label="Find a sensor"
        bare
        placeholder="Find a sensor"
      />
      <p class="key row small muted pushed" aria-hidden="true">
        <LevelName v-for="{ level } in LEVELS" :key="level" :level :size="8" />
        <LevelName :level="null" :size="8" />
      </p>
      <slot name="actions" />
    </template>
    <div class="scrolling">
      <table ref="table" :class="{ roomy: columns.length < 8 }">
        <thead>
          <tr>
            <th>Sensor</th>
            <th
              title="It follows the sensor’s last few readings and its findings, so it may differ from its cells."
            >
              Level
            </th>
            <th v-for="{ title } in columns" :key="title" class="indicator">{{ title }}</th>
            <th class="age">Age</th>
          </tr>
        </thead>
        <tbody v-for="({ sensor, cells }, row) in rows" :key="sensor.id">
          <tr :class="{ failed: sensor.problem }">
            <th scope="row">
              <p class="name clipped" :title="sensor.name">{{ sensor.name }}</p>
            </th>
            <td>
              <span v-if="sensor.problem && !sensor.level" class="caution">Failed</span>
              <LevelName v-else :level="sensor.level" :size="9" />
            </td>
            <td v-for="(cell, column) in cells" :key="column" class="indicator">
              <IndicatorCell
                v-if="cell"
                :cell
                :sensor="sensor.name"
                :named="columns[column].named"
                :aria-pressed="isChosen(row, column)"
                :tabindex="isChosen(row, column) || !showsChoice ? 0 : -1"
                @click="choice = { sensorId: sensor.id, indicator: cell.indicator }"
                @keydown="step($event, row, column)"
              />
            </td>
            <td class="age muted" :title="sensor.time === null ? '' : shortMoment(sensor.time)">
              {{ ageOf(sensor.time) }}
            </td>
          </tr>
          <tr v-if="sensor.problem" class="problem">
            <td />
            <td :colspan="columns.length + 2">
              {{ capitalised(SENSOR_PROBLEMS[sensor.problem]) }}.
              <template v-if="sensor.indicators.length > 0"
                >These are its last usable values.</template
              >
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <p v-if="rows.length === 0" class="muted">No sensor matches.</p>
    <TablePager v-model="first" :count="listed.length" :page-size="PAGE_SIZE" />
  </PanelBox>
</template>

<style scoped>
.panel.sensors {
  gap: 2px;
  padding-block: 8px 6px;
}
.key {
  gap: 12px;
}
.search {
  width: 160px;
}
.scrolling {
  overflow-x: auto;
}
table {
  --room: 4px;
  font-size: 12px;
}
.roomy {
  --room: 14px;
}
th,
td {
  padding: 0 calc(2 * var(--room)) 0 0;
  line-height: 21px;
  white-space: nowrap;
}
th:first-child {
  position: sticky;
  left: 0;
  z-index: 1;
  background: var(--panel);
}
.name {
  max-width: 220px;
}
td.indicator {
  padding: 0 1px;
}
th.indicator {
  padding: 0 var(--room) 0 calc(var(--room) + 1px);
}
.age {
  padding: 0 0 0 8px;
  text-align: right;
}
/* With few columns they stay beside the names, and this one takes the rest. */
.roomy .age {
  width: 100%;
}
.failed .indicator {
  opacity: 0.6;
}
.problem td {
  border-top: 0;
  color: var(--warning);
}
</style>
