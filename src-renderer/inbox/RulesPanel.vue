<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ruleText } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import PagedTable from '../components/PagedTable.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useNotices } from '../stores/notices.ts'
import { usePlant } from '../stores/plant.ts'

const [notices, plant] = [useNotices(), usePlant()]
const rules = useLatest(
  () => ({}),
  () => api.inbox.rules(),
  () => plant.assets?.length,
)

async function forget(id: number) {
  await notices.attempt(() => api.inbox.forget({ id }))
  await rules.ask()
}
</script>

<template>
  <PanelBox v-if="rules.answer?.length || rules.failure" title="Remembered">
    <WaitingNote v-if="!rules.answer" :of="rules" />
    <PagedTable v-else :rows="rules.answer">
      <template #head>
        <th>Rule</th>
        <th style="width: 80px"><span class="unseen">Forget</span></th>
      </template>
      <template #default="{ row }">
        <tr>
          <td>{{ ruleText(row) }}</td>
          <td class="number">
            <NButton size="tiny" :aria-label="`Forget: ${ruleText(row)}`" @click="forget(row.id)"
              >Forget</NButton
            >
          </td>
        </tr>
      </template>
    </PagedTable>
  </PanelBox>
</template>
