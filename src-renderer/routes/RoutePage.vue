<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { everyText, POINT_STATES } from '../../src-main/api/constants.ts'
import { fromBase64 } from '../api/base64.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import ChoiceField from '../components/ChoiceField.vue'
import FigureTiles from '../components/FigureTiles.vue'
import LevelName from '../components/LevelName.vue'
import PagedTable from '../components/PagedTable.vue'
import PanelBox from '../components/PanelBox.vue'
import SimulatedTag from '../components/SimulatedTag.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { download, WORKBOOK } from '../report/download.ts'
import { link } from '../shell/route.ts'
import { useJobs } from '../stores/jobs.ts'
import { shortDay, whole } from '../wording.ts'
import { openPage, pageLink } from './pages.ts'
import StartDialog from './StartDialog.vue'
import { dueText, shareText } from './wording.ts'

const SCOPES = [
  [false, 'All points'],
  [true, 'Due or missed'],
] as const

const { routeId } = defineProps<{ routeId: number }>()
const jobs = useJobs()
const status = useLatest(() => ({ routeId }), api.routes.get)
const route = computed(() => status.answer)
const [dueOnly, starting] = [ref(false), ref(false)]

const rows = computed(() => {
  const { machines, points } = route.value!
  const machineOf = new Map(machines.map((machine) => [machine.id, machine]))
  return points
    .map((point, at) => ({ ...point, number: at + 1, machine: machineOf.get(point.assetId)! }))
    .filter(({ state }) => !dueOnly.value || state !== 'done')
})

async function saveSheet(format: 'xlsx' | 'csv') {
  const sheet = await jobs.run(() => api.routes.sheet({ routeId, format, dueOnly: dueOnly.value }))
  const type = format === 'csv' ? 'text/csv' : WORKBOOK
  if (sheet) download(`${route.value!.name}.${format}`, fromBase64(sheet.bytes), type)
}
</script>

<template>
  <WaitingNote v-if="!route" :of="status" />
  <div v-else class="page">
    <header class="row">
      <a :href="link('routes')">Routes</a>
      <h1 class="clipped">{{ route.name }}</h1>
      <SimulatedTag v-if="route.simulated" />
      <span class="muted">{{ everyText(route.everyDays) }} · {{ dueText(route) }}</span>
      <span class="pushed" />
      <a v-if="route.lastWalk" :href="pageLink('summary', route.lastWalk.id)"
        >Walk of {{ shortDay(route.lastWalk.startedAt) }}</a
      >
      <NButton size="small" @click="openPage('edit', routeId)">Edit</NButton>
      <NButton
        size="small"
        type="primary"
        :disabled="route.points.length === 0"
        @click="starting = true"
        >{{ route.isUnderWay ? 'Resume…' : 'Walk…' }}</NButton
      >
    </header>
    <PanelBox title="Points">
      <template #header>
        <ChoiceField v-model="dueOnly" label="Show" bare :choices="SCOPES" />
        <NButton class="pushed" size="small" @click="saveSheet('xlsx')">Sheet for Excel</NButton>
        <NButton size="small" @click="saveSheet('csv')">Sheet as CSV</NButton>
      </template>
      <FigureTiles
        :figures="{
          'Share done': shareText(route.share),
          'Points done': whole(route.done),
          'Points due': whole(route.due),
          'Points missed': whole(route.missed),
        }"
      />
      <p v-if="rows.length === 0" class="muted">
        {{ route.points.length > 0 ? 'Nothing is due.' : 'It has no points. Add some with Edit.' }}
      </p>
      <PagedTable v-else :rows :page-size="16">
        <template #head>
          <th class="number">No.</th>
          <th>Machine</th>
          <th>Its level</th>
          <th>Point</th>
          <th>Last read</th>
          <th>Due</th>
          <th>State</th>
        </template>
        <template #default="{ row }">
          <tr>
            <td class="number muted">{{ row.number }}</td>
            <td>
              <a :href="link('status', row.assetId)">{{ row.machine.name }}</a>
              <span v-if="row.machine.area" class="muted"> · {{ row.machine.area }}</span>
            </td>
            <td><LevelName :level="row.machine.level" /></td>
            <th>{{ row.sensor }}</th>
            <td>{{ row.readAt === null ? 'Never' : shortDay(row.readAt) }}</td>
            <td>
              {{ shortDay(row.dueAt) }}
              <span v-if="row.everyDays < route.everyDays" class="muted"
                >· {{ everyText(row.everyDays).toLowerCase() }}</span
              >
            </td>
            <td>
              <span :class="{ caution: row.state === 'missed', muted: row.state === 'done' }">{{
                POINT_STATES[row.state]
              }}</span>
              <span v-if="row.skipped" class="muted"> · skipped: {{ row.skipped }}</span>
            </td>
          </tr>
        </template>
      </PagedTable>
    </PanelBox>
    <StartDialog v-if="starting" :route-id @close="starting = false" />
  </div>
</template>

<style scoped>
td a {
  text-decoration: none;
}
</style>
