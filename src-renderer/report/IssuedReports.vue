<script setup lang="ts">
import { NButton } from 'naive-ui'
import { shallowRef } from 'vue'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import AwaitedAnswer from '../components/AwaitedAnswer.vue'
import DialogBox from '../components/DialogBox.vue'
import LevelName from '../components/LevelName.vue'
import PagedTable from '../components/PagedTable.vue'
import SimulatedTag from '../components/SimulatedTag.vue'
import { shortMoment } from '../wording.ts'
import PdfPages from './PdfPages.vue'
import type { IssuedReport, Subject } from './types.ts'
import { downloadPdf, useReports } from './use-reports.ts'

/** For the plant it lists every report, so that those of a deleted asset can still be found. */
const { subject } = defineProps<{ subject: Subject }>()
const emit = defineEmits<{ reuse: [] }>()
const reports = useReports()
const opened = shallowRef<{ report: IssuedReport; pdf: string } | null>(null)

const issued = useLatest(
  () => ({ assetId: subject?.id }),
  (request) => api.reports.issued(request),
  () => reports.issued,
)

const titleOf = ({ id, asset }: IssuedReport) => `${asset ?? 'Plant'}, report ${id}`

async function open(report: IssuedReport) {
  const pdf = await reports.open(report.id)
  if (pdf) opened.value = { report, pdf }
}

function reuse({ options: { comments, recommendations } }: IssuedReport) {
  const draft = reports.draftOf(subject)
  // What has been typed already stays.
  const joined = (...texts: string[]) => [...new Set(texts)].filter(Boolean).join('\n')
  draft.comments = joined(draft.comments, comments)
  draft.recommendations = joined(draft.recommendations, recommendations)
  emit('reuse')
}
</script>

<template>
  <AwaitedAnswer v-slot="{ answer }" :of="issued">
    <p v-if="answer.length === 0" class="muted">
      None yet. Save PDF keeps a copy here, exactly as it was handed out.
    </p>
    <div v-else class="stack">
      <PagedTable :rows="answer">
        <template #head>
          <th class="number">No.</th>
          <th>Issued</th>
          <th v-if="!subject">Of</th>
          <th>Period</th>
          <th>Level</th>
          <th><span class="unseen">Actions</span></th>
        </template>
        <template #default="{ row }">
          <tr>
            <td class="number muted">{{ row.id }}</td>
            <td>{{ shortMoment(row.issuedAt) }}</td>
            <td v-if="!subject" class="name">
              {{ row.asset ?? 'The plant' }} <SimulatedTag v-if="row.simulated" />
            </td>
            <td>{{ row.period }}</td>
            <td><LevelName :level="row.level" /></td>
            <td class="number">
              <NButton
                v-if="row.options.comments || row.options.recommendations"
                size="tiny"
                @click="reuse(row)"
                >Reuse its text</NButton
              >
              <NButton size="tiny" :aria-label="`Open report ${row.id}`" @click="open(row)"
                >Open</NButton
              >
            </td>
          </tr>
        </template>
      </PagedTable>
    </div>
  </AwaitedAnswer>
  <DialogBox
    v-if="opened"
    :title="`${titleOf(opened.report)}, as issued on ${shortMoment(opened.report.issuedAt)}`"
    :width="940"
    @close="opened = null"
  >
    <template #actions>
      <NButton size="small" @click="downloadPdf(titleOf(opened.report), opened.pdf)"
        >Save a copy</NButton
      >
    </template>
    <div class="viewer"><PdfPages :pdf="opened.pdf" /></div>
  </DialogBox>
</template>

<style scoped>
.name {
  overflow-wrap: anywhere;
}
.n-button + .n-button {
  margin-left: 6px;
}
.viewer {
  height: calc(96vh - 76px);
}
</style>
