<script setup lang="ts">
import { NButton } from 'naive-ui'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import PagedTable from '../components/PagedTable.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { usePlant } from '../stores/plant.ts'
import { shortMoment, whole } from '../wording.ts'

defineEmits<{ undo: [importId: number]; correct: [importId: number] }>()
const plant = usePlant()
// Whatever changes the imports also refreshes the assets.
const past = useLatest(
  () => ({}),
  api.imports.past,
  () => plant.assets,
)
</script>

<template>
  <PanelBox v-if="past.answer?.length || past.failure" title="Past imports">
    <WaitingNote v-if="!past.answer" :of="past" />
    <PagedTable v-else :rows="past.answer" :page-size="5">
      <template #head>
        <th style="width: 17%">When</th>
        <th style="width: 18%">Asset</th>
        <th>From</th>
        <th class="number" style="width: 11%">Measurements</th>
        <th style="width: 170px"><span class="unseen">Correct or undo</span></th>
      </template>
      <template #default="{ row }">
        <tr>
          <td>{{ shortMoment(row.time) }}</td>
          <td>{{ row.asset }}</td>
          <td>{{ row.source }}</td>
          <td class="number">{{ whole(row.measurements) }}</td>
          <td class="number">
            <NButton
              size="tiny"
              class="first"
              :aria-label="`Correct the import from ${row.source}`"
              @click="$emit('correct', row.id)"
              >Correct…</NButton
            >
            <NButton
              size="tiny"
              :aria-label="`Undo the import from ${row.source}`"
              @click="$emit('undo', row.id)"
              >Undo…</NButton
            >
          </td>
        </tr>
      </template>
    </PagedTable>
  </PanelBox>
</template>

<style scoped>
.first {
  margin-right: 6px;
}
td {
  overflow-wrap: anywhere;
}
</style>
