<script setup lang="ts">
import { NButton } from 'naive-ui'
import { shallowRef } from 'vue'
import type { InboxQuestion } from '../../src-main/api/constants.ts'
import { withoutFlags } from '../api/client.ts'
import DialogBox from '../components/DialogBox.vue'
import PagedTable from '../components/PagedTable.vue'
import PanelBox from '../components/PanelBox.vue'
import { capitalised, counted, shortMoment, whole } from '../wording.ts'
import ReadingDialog from './ReadingDialog.vue'
import type { Inbox, InboxPreview } from './use-inbox.ts'

type Sorted = InboxPreview['assets'][number]

defineProps<{ preview: InboxPreview; answer: Inbox['answer'] }>()
const opened = shallowRef<Sorted | null>(null)
const restating = shallowRef<InboxQuestion | null>(null)

const sensorsOf = ({ files, newSensors }: Sorted) =>
  [...new Set(files.flatMap(({ sensors }) => sensors))].filter((one) => !newSensors.includes(one))
const sourcesOf = ({ files }: Sorted) =>
  capitalised([...new Set(files.map(({ by }) => by))].join(', '))
</script>

<template>
  <PanelBox
    v-if="preview.assets.length > 0"
    :title="`Sorted to ${counted(preview.assets.length, 'asset')}`"
  >
    <p v-for="stated in preview.stated" :key="stated.reason">
      {{ stated.reason }}
      <NButton size="tiny" @click="restating = stated">Change…</NButton>
    </p>
    <p v-for="note in preview.notes" :key="note">{{ withoutFlags(note) }}</p>
    <PagedTable :rows="preview.assets">
      <template #head>
        <th style="width: 24%">Asset</th>
        <th>Sensors</th>
        <th style="width: 16%">Sorted by</th>
        <th class="number" style="width: 110px">Files</th>
      </template>
      <template #default="{ row }">
        <tr>
          <td>{{ row.asset }} <span v-if="row.isNew" class="caution">(new)</span></td>
          <td>
            {{ sensorsOf(row).join(', ') }}
            <span v-if="row.newSensors.length > 0" class="caution"
              >New: {{ row.newSensors.join(', ') }}</span
            >
          </td>
          <td>{{ sourcesOf(row) }}</td>
          <td class="number">
            <NButton size="tiny" :aria-label="`See the files of ${row.asset}`" @click="opened = row"
              >See {{ whole(row.files.length) }}</NButton
            >
          </td>
        </tr>
      </template>
    </PagedTable>
  </PanelBox>
  <DialogBox
    v-if="opened"
    :title="`The files of ${opened.asset}`"
    :width="960"
    @close="opened = null"
  >
    <PagedTable :rows="opened.files" :page-size="12">
      <template #head>
        <th style="width: 44%">File</th>
        <th>Holds</th>
        <th>Sensors</th>
        <th>Taken</th>
        <th class="number">Speed</th>
      </template>
      <template #default="{ row }">
        <tr>
          <td>{{ row.file }}</td>
          <td>{{ capitalised(row.kind) }}</td>
          <td>{{ row.sensors.join(', ') }}</td>
          <td>
            {{
              row.time
                ? shortMoment(row.time)
                : row.kind === 'log'
                  ? 'Row by row'
                  : row.isDated
                    ? 'As stated'
                    : 'Undated'
            }}
          </td>
          <td class="number">{{ row.rpm ? `${whole(row.rpm)} rpm` : '–' }}</td>
        </tr>
      </template>
    </PagedTable>
  </DialogBox>
  <ReadingDialog v-if="restating" :question="restating" :answer @close="restating = null" />
</template>

<style scoped>
td {
  overflow-wrap: anywhere;
}
</style>
