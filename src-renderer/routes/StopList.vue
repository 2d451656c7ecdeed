<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, ref, useId, watch } from 'vue'
import PanelBox from '../components/PanelBox.vue'
import TextField from '../components/TextField.vue'
import { counted } from '../wording.ts'
import RowList from './RowList.vue'
import { added, moved, pointsOf, removed, rowsOf, type Edit } from './stops.ts'
import type { Choice } from './types.ts'

const { assets } = defineProps<{ assets: Map<number, Choice> }>()
const edit = defineModel<Edit>({ required: true })
const [sensor, suggestions] = [ref(''), useId()]

const withPoints = ref(true)
watch(withPoints, () => {
  edit.value = { stops: stops.value, row: { stop: edit.value.row.stop, point: null } }
})

const stops = computed(() => edit.value.stops)
const rows = computed(() =>
  rowsOf(stops.value).filter(({ point }) => point === null || withPoints.value),
)
const size = computed(
  () =>
    `${counted(stops.value.length, 'machine')}, ${counted(pointsOf(stops.value).length, 'point')}`,
)
const cursor = computed({
  get() {
    const { stop, point } = edit.value.row
    return rows.value.findIndex((row) => row.stop === stop && row.point === point)
  },
  set: (at) => (edit.value = { stops: stops.value, row: rows.value[at] }),
})
const assetAt = (stop: number) => assets.get(stops.value[stop]?.assetId)
const machine = computed(() => assetAt(edit.value.row.stop))

const move = (by: number) => (edit.value = moved(edit.value, by))
const remove = () => (edit.value = removed(edit.value))

function addPoint() {
  const sensors = [sensor.value.trim()]
  if (!sensors[0]) return
  edit.value = added(edit.value, [{ assetId: machine.value!.id, sensors }])
  sensor.value = ''
}
</script>

<template>
  <PanelBox title="In walking order">
    <template #header>
      <span class="muted" role="status">{{ size }}</span>
      <NCheckbox v-model:checked="withPoints" class="pushed">Show points</NCheckbox>
      <NButton size="small" :disabled="!machine" @click="move(-1)">Earlier</NButton>
      <NButton size="small" :disabled="!machine" @click="move(1)">Later</NButton>
      <NButton size="small" :disabled="!machine" @click="remove">Remove</NButton>
    </template>
    <RowList v-model="cursor" label="The route" :rows @move="move" @remove="remove">
      <template #default="{ row: { stop, point } }">
        <template v-if="point === null">
          <span class="number muted">{{ stop + 1 }}</span>
          <strong class="clipped">{{ assetAt(stop)?.name }}</strong>
          <span class="clipped muted">{{ assetAt(stop)?.area }}</span>
          <span v-if="stops[stop].sensors.length === 0" class="pushed small caution"
            >Name a point below, or it is left out</span
          >
        </template>
        <span v-else class="clipped point">{{ stops[stop].sensors[point] }}</span>
      </template>
      <template #empty>
        <p class="muted none">Add areas or machines from the left.</p>
      </template>
    </RowList>
    <form v-if="machine" class="row" @submit.prevent="addPoint">
      <TextField
        v-model="sensor"
        class="name"
        label="Another point"
        bare
        :placeholder="`Another point of ${machine.name}`"
        :list="suggestions"
      />
      <datalist :id="suggestions">
        <option v-for="name in machine.sensors" :key="name" :value="name" />
      </datalist>
      <NButton size="small" attr-type="submit" :disabled="!sensor.trim()">Add the point</NButton>
    </form>
    <p class="small muted">
      Alt with ↑, ↓, Page Up, Page Down, Home or End moves a machine or a point. Delete removes it.
    </p>
  </PanelBox>
</template>

<style scoped>
.number {
  width: 30px;
}
.point {
  padding-left: 52px;
}
.name {
  flex: 1;
}
.none {
  padding: 10px;
}
</style>
