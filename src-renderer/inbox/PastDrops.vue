<script setup lang="ts">
import { NButton } from 'naive-ui'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import PagedTable from '../components/PagedTable.vue'
import PanelBox from '../components/PanelBox.vue'
import { link } from '../shell/route.ts'
import { usePlant } from '../stores/plant.ts'
import { shortMoment, whole } from '../wording.ts'

defineEmits<{ undo: [importId: number] }>()
const plant = usePlant()
const past = useLatest(
  () => ({}),
  () => api.inbox.past(),
  () => plant.assets,
)
</script>

<template>
  <PanelBox v-if="past.answer?.length" title="Taken in">
    <template #header>
      <a class="pushed" :href="link('import')">Correct one asset’s part under Past imports</a>
    </template>
    <PagedTable :rows="past.answer" :page-size="5">
      <template #head>
        <th style="width: 17%">When</th>
        <th>From</th>
        <th class="number" style="width: 8%">Assets</th>
        <th class="number" style="width: 12%">Measurements</th>
        <th style="width: 80px"><span class="unseen">Undo</span></th>
      </template>
      <template #default="{ row }">
        <tr>
          <td>{{ shortMoment(row.time) }}</td>
          <td class="source">{{ row.source }}</td>
          <td class="number">{{ whole(row.assets) }}</td>
          <td class="number">{{ whole(row.measurements) }}</td>
          <td class="number">
            <NButton
              size="tiny"
              :aria-label="`Undo the whole import from ${row.source}`"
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
.source {
  overflow-wrap: anywhere;
}
</style>
