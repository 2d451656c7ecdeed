<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { caseStateText, outcomeText } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import DueDate from '../asset/DueDate.vue'
import FormDialog from '../components/FormDialog.vue'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'
import SimulatedTag from '../components/SimulatedTag.vue'
import WaitingNote from '../components/WaitingNote.vue'
import PhotographStrip from '../photographs/PhotographStrip.vue'
import { link } from '../shell/route.ts'
import { usePlant } from '../stores/plant.ts'
import { shortDay, shortMoment } from '../wording.ts'
import CaseForm from './CaseForm.vue'
import CloseCaseDialog from './CloseCaseDialog.vue'
import { useCaseStamp } from './case-stamp.ts'

const { number } = defineProps<{ number: number }>()
const plant = usePlant()
const record = useLatest(() => ({ number }), api.cases.get, useCaseStamp())
const one = computed(() => record.answer!)
const verdict = computed(() => plant.find(one.value.assetId)?.verdict)
const dialog = ref<'close' | 'reopen' | null>(null)

const place = computed(() => {
  const { tag, area, criticality } = one.value
  return [tag, area, criticality && `${criticality} criticality`].filter(Boolean).join(' · ')
})

/** What the case asks of the engineer, beyond its action. */
const notice = computed(() => {
  const { status, ending, awaitsCheck, awaitsOutcome, cameBack, outcome } = one.value
  if (awaitsCheck) return 'The machine keeps its level until a good reading follows the repair.'
  if (ending === 'withdrawn')
    return 'The data or the set-up changed, and the readings no longer bear this case out.'
  if (awaitsOutcome) return 'The readings have ended this case. Record what was found.'
  if (cameBack) return 'This case had been closed, and the readings are raised again.'
  return status === 'open' && outcome ? 'It stays open until the machine is repaired.' : null
})

const reopen = () => plant.change(one.value.assetId, () => api.cases.reopen({ number }))
</script>

<template>
  <div class="page">
    <a class="back small" :href="link('cases')">← All cases</a>
    <template v-if="record.answer">
      <header class="row">
        <h1>Case {{ number }}: {{ one.asset }}</h1>
        <SimulatedTag v-if="one.simulated" />
        <span class="muted">{{ place }}</span>
        <span class="pushed row">
          <NButton
            v-if="one.outcome || one.ending === 'closed'"
            size="small"
            @click="dialog = 'reopen'"
            >{{ one.status === 'open' ? 'Take the outcome back…' : 'Reopen…' }}</NButton
          >
          <NButton
            v-if="one.status === 'open' || one.awaitsOutcome"
            size="small"
            type="primary"
            @click="dialog = 'close'"
            >{{ one.awaitsOutcome ? 'Record the outcome…' : 'Close…' }}</NButton
          >
        </span>
      </header>
      <div class="columns">
        <div class="stack">
          <PanelBox title="The problem">
            <template #header>
              <a class="pushed small" :href="link('status', one.assetId)">Trends and sensors</a>
            </template>
            <p class="cause"><LevelName :level="one.level" :size="14" />{{ one.cause }}</p>
            <p v-if="notice" class="caution" role="status">{{ notice }}</p>
            <dl>
              <dt>Status</dt>
              <dd>{{ caseStateText(one) }}</dd>
              <template v-if="one.action">
                <dt>Action</dt>
                <dd>{{ one.action }}</dd>
              </template>
              <template v-if="one.status === 'open'">
                <dt>By when</dt>
                <dd><DueDate :verdict="one">No date</DueDate></dd>
              </template>
              <template v-if="verdict && verdict.level !== one.level">
                <dt>Machine now</dt>
                <dd><LevelName :level="verdict.level" /></dd>
              </template>
              <template v-if="one.openedAt">
                <dt>Opened</dt>
                <dd>{{ shortDay(one.openedAt) }}</dd>
              </template>
              <template v-if="one.closedAt">
                <dt>Closed</dt>
                <dd>{{ shortDay(one.closedAt) }}</dd>
              </template>
              <template v-if="one.outcome">
                <dt>Found</dt>
                <dd>{{ outcomeText(one) }}</dd>
              </template>
              <template v-if="one.outcomeNote">
                <dt>Note</dt>
                <dd class="words">{{ one.outcomeNote }}</dd>
              </template>
            </dl>
          </PanelBox>
          <PanelBox title="History">
            <p v-if="one.log.length === 0" class="muted">
              All that you write on the case is kept here, with its date.
            </p>
            <dl v-else class="log">
              <template v-for="(entry, at) in one.log.toReversed()" :key="at">
                <dt>{{ shortMoment(entry.time) }}</dt>
                <dd class="words">{{ entry.text }}</dd>
              </template>
            </dl>
          </PanelBox>
        </div>
        <div class="stack">
          <PanelBox title="Your assessment"><CaseForm :item="one" /></PanelBox>
          <PanelBox title="Photographs">
            <PhotographStrip :asset-id="one.assetId" :case-number="number" />
          </PanelBox>
        </div>
      </div>
      <CloseCaseDialog v-if="dialog === 'close'" :item="one" @close="dialog = null" />
      <FormDialog
        v-if="dialog === 'reopen'"
        :title="`Take back the closing of case ${number}?`"
        confirm="Take it back"
        :submit="reopen"
        @close="dialog = null"
      >
        <p>
          Its outcome, the labels that it set and any repair that it recorded are taken back. The
          case is then open again, unless its readings have ended it. Your words stay.
        </p>
      </FormDialog>
    </template>
    <WaitingNote v-else :of="record" />
  </div>
</template>

<style scoped>
.page {
  gap: 8px;
  overflow-wrap: anywhere;
}
.back {
  align-self: start;
}
.columns {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 10px;
}
.cause {
  display: flex;
  gap: 14px;
  font-size: 16px;
  font-weight: 600;
}
dl {
  display: grid;
  grid-template-columns: max-content minmax(0, 1fr);
  gap: 4px 16px;
}
dt {
  color: var(--muted);
}
.words {
  white-space: pre-line;
}
</style>
