<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, shallowRef } from 'vue'
import { asNamed, type InboxAnswer, type InboxQuestion } from '../../src-main/api/constants.ts'
import PagedTable from '../components/PagedTable.vue'
import PanelBox from '../components/PanelBox.vue'
import { counted } from '../wording.ts'
import AssignDialog from './AssignDialog.vue'
import DateDialog from './DateDialog.vue'
import ReadingDialog from './ReadingDialog.vue'
import type { Inbox, InboxPreview } from './use-inbox.ts'

const { preview, answer } = defineProps<{ preview: InboxPreview; answer: Inbox['answer'] }>()
const asked = shallowRef<InboxQuestion | null>(null)

const MOST_IN_HINT = 20
const TRUSTS = { header: 'Header is right', path: 'Path is right' }
const OPENERS: Partial<Record<InboxQuestion['kind'], string>> = {
  reading: 'State…',
  undated: 'Date…',
}

/** Only an unknown name is ignored for good. Any other file may be right next time. */
const isAboutName = ({ kind }: InboxQuestion) => kind.startsWith('unknown')
const ignoring = (question: InboxQuestion): InboxAnswer =>
  isAboutName(question)
    ? { rule: { kind: 'ignore', word: question.word } }
    : { file: { files: question.files, isIgnored: true } }

const trusting = ({ files }: InboxQuestion, trusts: keyof typeof TRUSTS) => ({
  file: { files, trusts },
})

/** What answers many questions of one sort at once. */
const sweeping = computed(() => {
  const { questions } = preview
  const added = (kind: InboxQuestion['kind']) =>
    questions.flatMap((one) => (one.kind === kind && asNamed(one)) || [])
  const trusted = (source: keyof typeof TRUSTS) =>
    questions.filter(({ sources }) => sources?.includes(source)).map((one) => trusting(one, source))
  return Object.entries({
    'Add all as new assets': added('unknown-asset'),
    'Add all as new sensors': added('unknown-sensor'),
    'All headers are right': trusted('header'),
    'All paths are right': trusted('path'),
  }).filter(([, answers]) => answers.length > 1)
})
</script>

<template>
  <PanelBox v-if="preview.questions.length > 0" title="Questions">
    <template #header>
      <span class="pushed" />
      <NButton v-for="[text, answers] in sweeping" :key="text" size="tiny" @click="answer(answers)"
        >{{ text }} ({{ answers.length }})</NButton
      >
    </template>
    <PagedTable :rows="preview.questions" :page-size="8">
      <template #head>
        <th style="width: 38%">Why they wait</th>
        <th>Files</th>
        <th style="width: 350px"><span class="unseen">Answer</span></th>
      </template>
      <template #default="{ row }">
        <tr>
          <td>{{ row.reason }}</td>
          <td :title="row.files.slice(0, MOST_IN_HINT).join('\n')">
            <template v-if="row.files.length > 1"
              >{{ counted(row.files.length, 'file') }}, such as
            </template>
            <span class="muted">{{ row.files[0] }}</span>
          </td>
          <td>
            <div class="row answers">
              <NButton
                v-for="source in row.sources"
                :key="source"
                size="tiny"
                @click="answer([trusting(row, source)])"
                >{{ TRUSTS[source] }}</NButton
              >
              <NButton
                v-if="row.newName"
                size="tiny"
                :aria-label="`Add as new: ${row.newName}`"
                @click="answer([asNamed(row)!])"
                >Add as new</NButton
              >
              <NButton size="tiny" @click="asked = row">{{
                OPENERS[row.kind] ?? 'Assign…'
              }}</NButton>
              <NButton size="tiny" @click="answer([ignoring(row)])">{{
                isAboutName(row) ? 'Always ignore' : 'Ignore'
              }}</NButton>
            </div>
          </td>
        </tr>
      </template>
    </PagedTable>
  </PanelBox>
  <ReadingDialog v-if="asked?.kind === 'reading'" :question="asked" :answer @close="asked = null" />
  <DateDialog
    v-else-if="asked?.kind === 'undated'"
    :question="asked"
    :answer
    @close="asked = null"
  />
  <AssignDialog
    v-else-if="asked"
    :question="asked"
    :sensors="preview.sensorNames"
    :answer
    @close="asked = null"
  />
</template>

<style scoped>
td {
  overflow-wrap: anywhere;
}
.answers {
  justify-content: end;
  gap: 6px;
}
</style>
