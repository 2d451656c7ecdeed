<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, onUnmounted, ref } from 'vue'
import {
  degrees,
  shortDayOrMoment,
  TEMPERATURE_UNITS,
  UNDER_A_THOUSAND,
} from '../../src-main/api/constants.ts'
import type { ImportSummary } from '../api/types.ts'
import ChoiceField from '../components/ChoiceField.vue'
import DateField from '../components/DateField.vue'
import EmptyNote from '../components/EmptyNote.vue'
import JobProgress from '../components/JobProgress.vue'
import NumberField from '../components/NumberField.vue'
import PanelBox from '../components/PanelBox.vue'
import TextField from '../components/TextField.vue'
import WaitingNote from '../components/WaitingNote.vue'
import DateOrderField from '../sources/DateOrderField.vue'
import RejectedFiles from '../sources/RejectedFiles.vue'
import SourceChoice from '../sources/SourceChoice.vue'
import { useJobs } from '../stores/jobs.ts'
import { counted, fileName } from '../wording.ts'
import AssignForm from './AssignForm.vue'
import PickList from './PickList.vue'
import type { ViewpointResult } from './types.ts'
import { useSorting } from './use-sorting.ts'

defineProps<{ viewpoints: ViewpointResult[] }>()
const emit = defineEmits<{ stored: [summary: ImportSummary] }>()
const [sorting, jobs] = [useSorting(), useJobs()]
const { stated, found } = sorting

const UNITS = [
  [null, 'As the file says'] as const,
  ...TEMPERATURE_UNITS.map((unit) => [unit, unit] as const),
]

const pattern = ref(stated.pattern)
const kelvinPerCount = ref<number | null>(stated.kelvinPerCount ?? null)
const storing = ref(false)
const picture = computed(() => sorting.pictures.at(sorting.place))
const rejected = computed(() => found.current?.rejected ?? [])
const asksScale = computed(() => rejected.value.length > 0 || stated.unit || stated.kelvinPerCount)
const hasUndated = computed(() => sorting.pictures.some(({ time }) => time === null))
const canStore = computed(
  () => sorting.ready.length > 0 && ![stated.airC, stated.time].some(Number.isNaN),
)

// The copy of files that were dropped on a browser goes with this form.
onUnmounted(() => sorting.chosen?.base && (sorting.chosen = null))

async function store() {
  storing.value = true
  const summary = await sorting.store()
  storing.value = false
  if (summary) emit('stored', summary)
}
</script>

<template>
  <SourceChoice v-model="sorting.chosen">
    Radiometric pictures as the camera saved them, such as FLIR JPEGs, or grids of temperatures.<br />
    A manifest is a table that lists them, with their assets and viewpoints.
  </SourceChoice>
  <div v-if="sorting.chosen" class="fields">
    <TextField
      v-model="pattern"
      class="pattern"
      label="What a path says"
      placeholder="Such as {asset}/{viewpoint}_*"
      @change="stated.pattern = pattern.trim()"
    />
    <NumberField
      v-model="stated.airC"
      class="short"
      label="Temperature of the air"
      unit="°C"
      placeholder="If measured"
      :most="UNDER_A_THOUSAND"
    />
    <template v-if="asksScale">
      <ChoiceField v-model="stated.unit" label="Unit of a grid of temperatures" :choices="UNITS" />
      <NumberField
        v-model="kelvinPerCount"
        class="short"
        label="Scale of a 16-bit picture"
        unit="K per count"
        @commit="stated.kelvinPerCount = $event"
      />
    </template>
    <DateOrderField
      v-if="hasUndated || stated.dateOrder || found.failure"
      v-model="stated.dateOrder"
    />
    <DateField v-if="hasUndated" v-model="stated.time" label="Time of the undated pictures" />
  </div>
  <details v-if="rejected.length > 0" :open="!picture || rejected.length <= 2">
    <summary class="small caution">
      {{ counted(rejected.length, 'file') }} could not be read
    </summary>
    <RejectedFiles :rejected />
  </details>
  <JobProgress
    v-if="storing || (sorting.chosen && found.pending)"
    :job="jobs.find(storing ? 'storePictures' : 'sortPictures')"
  />
  <WaitingNote v-else-if="found.failure" :of="found" />
  <template v-else-if="picture">
    <div class="sorting" :class="{ low: rejected.length > 0 }">
      <PickList v-slot="{ row }" v-model="sorting.place" :rows="sorting.pictures" label="Pictures">
        <span class="thumbnails">
          <img :src="row.thumbnail!" alt="" />
          <img v-if="row.photograph" :src="row.photograph" alt="" />
          <span class="names">
            <strong class="clipped">{{ fileName(row.file) }}</strong>
            <span v-if="row.viewpoint && (row.time ?? stated.time) === null" class="small caution"
              >Needs its date</span
            >
            <span v-else-if="row.viewpoint" class="small clipped"
              >{{ row.asset }}, {{ row.viewpoint }}</span
            >
            <span v-else class="small caution">Not sorted</span>
          </span>
        </span>
      </PickList>
      <PanelBox title="Where it belongs">
        <template #header>
          <span class="pushed small muted" :title="picture.file">
            {{ fileName(picture.file) }} ·
            {{ picture.time === null ? 'undated' : shortDayOrMoment(picture.time) }} ·
            {{
              picture.maxC === null
                ? 'no temperatures, so no level'
                : `hottest ${degrees(picture.maxC)}`
            }}
          </span>
        </template>
        <div class="pictures">
          <img :src="picture.thumbnail!" alt="Thermal picture" />
          <img v-if="picture.photograph" :src="picture.photograph" alt="Visual photograph" />
        </div>
        <AssignForm :viewpoints />
      </PanelBox>
    </div>
    <div class="row">
      <span role="status"
        >{{ sorting.ready.length }} of
        {{ counted(sorting.pictures.length, 'picture') }} sorted.</span
      >
      <span v-if="hasUndated && stated.time === null" class="caution"
        >Give the time of the undated pictures above, to store them.</span
      >
      <span v-else class="muted">Enter assigns, and goes to the next unsorted one.</span>
      <span class="pushed" />
      <NCheckbox v-if="stated.pattern" v-model:checked="stated.remembers"
        >Remember the pattern</NCheckbox
      >
      <NButton type="primary" :disabled="!canStore" @click="store"
        >Store {{ counted(sorting.ready.length, 'picture') }}</NButton
      >
    </div>
  </template>
  <EmptyNote v-else-if="found.current && rejected.length === 0"
    >There is no thermal picture among these files. Choose others.</EmptyNote
  >
  <details v-if="found.current?.skipped.length">
    <summary class="small">
      {{ counted(found.current.skipped.length, 'other file') }} passed over
    </summary>
    <RejectedFiles :rejected="found.current.skipped" skipped />
  </details>
</template>

<style scoped>
.pattern {
  width: 240px;
}
.short {
  width: 150px;
}
.sorting {
  display: grid;
  grid-template: max(380px, 100vh - 290px) / 330px minmax(0, 1fr);
  gap: 10px;
}
.low {
  grid-template-rows: max(320px, 100vh - 365px);
}
.thumbnails {
  display: flex;
  align-items: center;
  gap: 4px;
}
.thumbnails img {
  flex: none;
  width: 60px;
  height: 45px;
  object-fit: cover;
  border-radius: 3px;
}
.names {
  display: grid;
  margin-left: 6px;
}
.pictures {
  display: flex;
  flex: 1;
  gap: 10px;
  min-height: 0;
}
.pictures img {
  flex: 1;
  min-width: 0;
  object-fit: contain;
}
</style>
