<script setup lang="ts">
import { computed } from 'vue'
import { className, percent } from '../../src-main/api/constants.ts'
import type { Assessment } from '../api/types.ts'
import LevelName from '../components/LevelName.vue'
import PagedTable from '../components/PagedTable.vue'
import type { Point } from '../trend/sheet.ts'
import { fileName, whole } from '../wording.ts'

interface Row extends Omit<Assessment, 'file'> {
  at: number
  file: string | null
  when: string
  /** Only a stored measurement has one. */
  label?: Point
  differs?: boolean
}

const { rows, kinds } = defineProps<{
  rows: Row[]
  current?: number | null
  /** Where `rows` is one page of many: what all of them hold, so that the columns stay. */
  kinds?: Pick<Row, 'level' | 'condition' | 'zone'>[]
}>()
const all = computed(() => kinds ?? rows)
const hasConditions = computed(() => all.value.some(({ condition }) => condition !== null))
const hasLevels = computed(() =>
  all.value.some(({ level, condition }) => level !== null || condition === null),
)
const hasZones = computed(() => all.value.some(({ zone }) => zone !== null))

const labelOf = ({ level, condition }: Point) =>
  [level, condition]
    .filter((name) => name !== null)
    .map(className)
    .join(', ')
</script>

<template>
  <PagedTable :rows>
    <template #head>
      <th class="number">No.</th>
      <th>Measured</th>
      <th>File</th>
      <th v-if="hasLevels">Level</th>
      <th v-if="hasConditions">Condition</th>
      <th class="number">Confidence</th>
      <th v-if="hasZones">Zone</th>
      <th>Action and remarks</th>
    </template>
    <template #default="{ row }">
      <tr :class="{ current: row.at === current }">
        <td class="number muted">{{ whole(row.at + 1) }}</td>
        <td class="when">{{ row.when }}</td>
        <td class="file clipped muted" :title="row.file ?? ''">{{ fileName(row.file) }}</td>
        <td v-if="hasLevels">
          <span v-if="row.stopped">Stopped</span><LevelName v-else :level="row.level" />
        </td>
        <td v-if="hasConditions">{{ row.condition ?? '–' }}</td>
        <td class="number">{{ row.confidence === null ? '–' : percent(row.confidence) }}</td>
        <td v-if="hasZones">{{ row.zone ?? '–' }}</td>
        <td class="action">
          {{ row.action }}
          <p v-if="row.label?.excluded" class="small muted">
            Excluded, so it does not count in the verdict.
          </p>
          <p v-if="row.differs" class="small caution">Labelled {{ labelOf(row.label!) }}.</p>
          <p v-for="note in row.notes" :key="note" class="small caution">{{ note }}</p>
        </td>
      </tr>
    </template>
  </PagedTable>
</template>

<style scoped>
td {
  vertical-align: baseline;
}
.when {
  white-space: nowrap;
}
.file {
  max-width: 170px;
}
.action {
  width: 36%;
}
.current {
  background: color-mix(in srgb, var(--accent) 15%, transparent);
}
</style>
