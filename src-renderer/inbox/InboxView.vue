<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, onActivated, ref } from 'vue'
import FigureTiles from '../components/FigureTiles.vue'
import JobProgress from '../components/JobProgress.vue'
import PanelBox from '../components/PanelBox.vue'
import UndoDialog from '../import/UndoDialog.vue'
import { link } from '../shell/route.ts'
import RejectedFiles from '../sources/RejectedFiles.vue'
import SourceChoice from '../sources/SourceChoice.vue'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { counted, whole } from '../wording.ts'
import InboxResult from './InboxResult.vue'
import PastDrops from './PastDrops.vue'
import PatternsPanel from './PatternsPanel.vue'
import QuestionsPanel from './QuestionsPanel.vue'
import RulesPanel from './RulesPanel.vue'
import SortedPanel from './SortedPanel.vue'
import { useInbox } from './use-inbox.ts'
import WatchPanel from './WatchPanel.vue'
import MqttPanel from './feeds/MqttPanel.vue'

const [inbox, jobs, plant] = [useInbox(), useJobs(), usePlant()]
const undoing = ref<number | null>(null)
const job = computed(() => jobs.find('importInbox') ?? jobs.find('scanInbox'))
const isIdle = computed(() => !inbox.preview && !inbox.busy)

const figures = computed(() => {
  const { ready, waiting, alreadyStored, ignored, skipped, rejected } = inbox.preview!
  return {
    'Files ready': whole(ready),
    'In question': whole(waiting),
    'Already stored': whole(alreadyStored),
    'Left out': whole(ignored + skipped.length),
    Unreadable: whole(rejected.length),
  }
})

function closeUndo(undone: boolean) {
  undoing.value = null
  if (undone && inbox.summary) void inbox.sort()
}

// The register may have been put right meanwhile.
onActivated(() => inbox.preview && !inbox.summary && !inbox.busy && inbox.sort())
</script>

<template>
  <div class="page">
    <h1>Inbox</h1>
    <PanelBox
      v-show="inbox.busy !== 'importing' && !inbox.summary"
      :title="inbox.isWatched ? 'Waiting in the watched folder' : 'A month’s files'"
    >
      <template v-if="!isIdle" #header>
        <NButton class="pushed" size="tiny" @click="inbox.clear">Start again</NButton>
      </template>
      <SourceChoice v-show="!inbox.isWatched" v-model="inbox.chosen" is-plant />
      <p v-if="isIdle && plant.assets?.length === 0" class="muted">
        Files are sorted by the names and tags of your assets, so begin with the
        <a :href="link('register')">register</a>.
      </p>
      <JobProgress v-if="inbox.busy === 'sorting' && !inbox.preview" :job />
      <template v-if="inbox.preview">
        <FigureTiles :figures />
        <div class="row">
          <NButton
            type="primary"
            :disabled="inbox.preview.ready === 0 && inbox.steps.length === 0"
            :loading="inbox.busy === 'sorting'"
            @click="inbox.run"
            >{{
              inbox.preview.ready === 0 && inbox.steps.length > 0
                ? 'Keep the answers'
                : `Import ${counted(inbox.preview.ready, 'file')}`
            }}</NButton
          >
          <span v-if="inbox.preview.waiting > 0" class="muted">
            Files in question are left where they are until you answer.
          </span>
          <NButton v-if="inbox.steps.length > 0" class="pushed" size="small" @click="inbox.takeBack"
            >Take back the last answer</NButton
          >
        </div>
      </template>
    </PanelBox>

    <PanelBox v-if="inbox.busy === 'importing'" title="Import in progress">
      <JobProgress :job />
      <p class="muted">
        You can use the other screens meanwhile. Cancelling keeps what is stored so far, and that
        can be undone.
      </p>
    </PanelBox>
    <InboxResult
      v-else-if="inbox.summary"
      :summary="inbox.summary"
      @back="inbox.sort"
      @afresh="inbox.clear"
      @undo="undoing = $event"
    />
    <template v-else-if="inbox.preview">
      <PatternsPanel :preview="inbox.preview" :answer="inbox.answer" />
      <QuestionsPanel :preview="inbox.preview" :answer="inbox.answer" />
      <SortedPanel :preview="inbox.preview" :answer="inbox.answer" />
      <PanelBox v-if="inbox.preview.rejected.length > 0" title="Unreadable">
        <RejectedFiles :rejected="inbox.preview.rejected" />
      </PanelBox>
      <PanelBox v-if="inbox.preview.skipped.length > 0" title="Not measurements">
        <RejectedFiles :rejected="inbox.preview.skipped" skipped />
      </PanelBox>
    </template>
    <template v-else-if="isIdle">
      <WatchPanel @sort="inbox.sortWatched" />
      <MqttPanel />
      <PastDrops @undo="undoing = $event" />
      <RulesPanel />
    </template>
    <UndoDialog v-if="undoing" :import-id="undoing" is-whole @close="closeUndo" />
  </div>
</template>
