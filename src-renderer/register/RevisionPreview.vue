<script setup lang="ts">
import { computed } from 'vue'
import { revisionText } from '../../src-main/api/constants.ts'
import PagedTable from '../components/PagedTable.vue'
import SimulatedTag from '../components/SimulatedTag.vue'
import { counted } from '../wording.ts'
import type { Revision } from './types.ts'

const { revision } = defineProps<{ revision: Revision }>()

/** Changes to what is there come first, since only they can lose anything. */
const assets = computed(() => revision.assets.toSorted((a, b) => Number(a.isNew) - Number(b.isNew)))

/** A list of sensors runs to lines, and the cell's title holds it in full. */
const brief = (text: string | null) =>
  text && text.length > 90 ? text.replace(/ \[.*?\]/g, '') : text
</script>

<template>
  <div class="stack">
    <p role="status">
      <strong>{{ revisionText(revision) }}</strong> Nothing is stored yet.
    </p>
    <section v-if="revision.rejected.length > 0" aria-label="Refused">
      <h3 class="caution">Refused, and left out</h3>
      <PagedTable :rows="revision.rejected" :page-size="5">
        <template #head>
          <th v-if="revision.rejected[0].line" class="line">Line</th>
          <th class="asset">Asset</th>
          <th>Why</th>
        </template>
        <template #default="{ row }">
          <tr>
            <td v-if="row.line">{{ row.line }}</td>
            <th>{{ row.asset ?? '–' }}</th>
            <td>{{ row.reason }}</td>
          </tr>
        </template>
      </PagedTable>
    </section>
    <details v-if="revision.notes.length > 0" :open="revision.notes.length <= 3">
      <summary>{{ counted(revision.notes.length, 'note') }}</summary>
      <ul class="muted">
        <li v-for="note in revision.notes" :key="note">{{ note }}</li>
      </ul>
    </details>
    <section v-if="assets.length > 0" aria-label="Changes">
      <PagedTable :rows="assets" :page-size="20">
        <template #head>
          <th class="asset">Asset</th>
          <th class="line">Will be</th>
          <th>What changes</th>
        </template>
        <template #default="{ row }">
          <tr>
            <th>{{ row.asset }} <SimulatedTag v-if="row.simulated" /></th>
            <td>{{ row.isNew ? 'New' : 'Changed' }}</td>
            <td>
              <ul :class="{ row: row.isNew }">
                <li
                  v-for="{ field, from, to } in row.changes"
                  :key="field"
                  :title="to ?? undefined"
                >
                  <span class="muted">{{ field }}:</span>
                  {{ row.isNew ? '' : `${from ?? 'none'} →` }}
                  <strong>{{ (from === null ? brief(to) : to) ?? 'none' }}</strong>
                </li>
              </ul>
            </td>
          </tr>
        </template>
      </PagedTable>
    </section>
  </div>
</template>

<style scoped>
.asset {
  width: 190px;
}
.line {
  width: 76px;
}
tr > * {
  vertical-align: top;
  overflow-wrap: anywhere;
}
ul.row {
  gap: 0 14px;
}
h3 {
  color: var(--warning);
}
</style>
