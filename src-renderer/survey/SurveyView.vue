<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { checkText, degrees, shortDayOrMoment } from '../../src-main/api/constants.ts'
import { api, withoutFlags } from '../api/client.ts'
import type { ImportSummary } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import EmptyNote from '../components/EmptyNote.vue'
import LevelName from '../components/LevelName.vue'
import SimulatedTag from '../components/SimulatedTag.vue'
import WaitingNote from '../components/WaitingNote.vue'
import RejectedFiles from '../sources/RejectedFiles.vue'
import { counted } from '../wording.ts'
import PickList from './PickList.vue'
import SortPictures from './SortPictures.vue'
import SurveyReportDialog from './SurveyReportDialog.vue'
import { useSorting } from './use-sorting.ts'
import ViewpointDetail from './ViewpointDetail.vue'

const sorting = useSorting()
const from = ref('')
const results = useLatest(() => ({ from: from.value || undefined }), api.survey.results)
const rows = computed(() => results.answer ?? [])
const adding = ref(sorting.chosen !== null)
const isSorting = computed(() => adding.value || (rows.value.length === 0 && !from.value))
const reporting = ref(false)
const summary = shallowRef<ImportSummary | null>(null)

/** By sensor, since the order changes as parts are marked. */
const sensorId = ref<number>()
const place = computed({
  get: () =>
    Math.max(
      0,
      rows.value.findIndex((row) => row.sensorId === sensorId.value),
    ),
  set: (at) => (sensorId.value = rows.value[at].sensorId),
})

function onChanged() {
  sensorId.value = rows.value[place.value].sensorId
  void results.ask()
}

function startAdding() {
  adding.value = true
  from.value = ''
  summary.value = null
}

function onStored(stored: ImportSummary) {
  summary.value = stored
  adding.value = sorting.chosen !== null
  void results.ask()
}
</script>

<template>
  <div class="page">
    <header class="row">
      <h1>Infrared survey</h1>
      <span v-if="rows.length > 0" class="muted">
        {{ counted(rows.filter(({ level }) => level).length, 'exception') }} at
        {{ counted(rows.length, 'viewpoint') }}.
      </span>
      <span v-if="summary" role="status">
        Stored {{ counted(summary.imported, 'picture')
        }}{{ summary.duplicates > 0 ? `; ${summary.duplicates} already stored` : '' }}.
      </span>
      <template v-if="!isSorting">
        <label class="row pushed small muted"
          >Pictured since <input v-model="from" type="date" max="9999-12-31"
        /></label>
        <NButton size="small" @click="startAdding">Add pictures…</NButton>
        <NButton size="small" type="primary" :disabled="rows.length === 0" @click="reporting = true"
          >Report…</NButton
        >
      </template>
      <NButton v-else-if="rows.length > 0" class="pushed" size="small" @click="adding = false"
        >Show the results</NButton
      >
    </header>
    <template v-if="summary">
      <p v-for="note in summary.notes" :key="note" class="small caution">
        {{ withoutFlags(note) }}
      </p>
      <RejectedFiles :rejected="summary.rejected" />
    </template>
    <WaitingNote v-if="!results.answer" :of="results" />
    <template v-else-if="isSorting">
      <p v-if="!sorting.chosen" class="muted">
        Bring in a folder of hand-held thermal pictures. Each is sorted to its machine and
        viewpoint, and judged by itself.
      </p>
      <SortPictures :viewpoints="rows" @stored="onStored" />
    </template>
    <EmptyNote v-else-if="rows.length === 0"
      >Nothing was pictured since that day. Choose an earlier one.</EmptyNote
    >
    <div v-else class="results">
      <PickList v-slot="{ row }" v-model="place" :rows label="Viewpoints">
        <span class="line"
          ><strong class="clipped">{{ row.asset }}</strong
          ><LevelName class="pushed small" :level="row.level"
        /></span>
        <span class="clipped" :title="row.viewpoint">{{ row.viewpoint }}</span>
        <span class="line small muted">
          {{
            row.evidence
              ? checkText(row.evidence)
              : row.maxC === null
                ? 'No temperatures'
                : `Hottest point: ${degrees(row.maxC)}`
          }}
        </span>
        <span class="line small muted">{{
          row.time === null ? 'Undated' : shortDayOrMoment(row.time)
        }}</span>
        <span v-if="row.simulated" class="line"><SimulatedTag /></span>
      </PickList>
      <ViewpointDetail :key="rows[place].sensorId" :result="rows[place]" @changed="onChanged" />
    </div>
    <SurveyReportDialog v-if="reporting" :from="from || undefined" @close="reporting = false" />
  </div>
</template>

<style scoped>
.results {
  display: grid;
  grid-template: max(520px, 100vh - 68px) / 200px minmax(0, 1fr) 340px;
  gap: 10px;
}
.line {
  display: flex;
  align-items: center;
  gap: 8px;
  white-space: nowrap;
}
input {
  height: 28px;
  padding: 0 6px;
  border: 1px solid var(--edge);
  border-radius: 3px;
  background: var(--panel);
  color: var(--ink);
  font: inherit;
}
</style>
