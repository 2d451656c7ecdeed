<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, nextTick, ref, shallowRef, useTemplateRef } from 'vue'
import { dueText, exceptionCause, isSameName } from '../../src-main/api/constants.ts'
import { useLatest } from '../api/use-latest.ts'
import BandsDialog from '../bands/BandsDialog.vue'
import CaseForm from '../cases/CaseForm.vue'
import CloseCaseDialog from '../cases/CloseCaseDialog.vue'
import { draftOf } from '../cases/drafts.ts'
import EmptyNote from '../components/EmptyNote.vue'
import PanelBox from '../components/PanelBox.vue'
import SimulatedTag from '../components/SimulatedTag.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useShortcuts } from '../shell/input.ts'
import { link } from '../shell/route.ts'
import type { Choice } from '../status/sensor-table.ts'
import { capitalised, shortDay } from '../wording.ts'
import ExceptionMark from './ExceptionMark.vue'
import GroundsPanel from './GroundsPanel.vue'
import KeyButton from './KeyButton.vue'
import { leadOf, samePoint } from './plots.ts'
import PointTrend from './PointTrend.vue'
import RecordPanel from './RecordPanel.vue'
import TwinsPanel from './TwinsPanel.vue'
import type { Exception } from './types.ts'
import { useAhead } from './use-ahead.ts'
import type { Decision } from './use-review.ts'

/** `record` is told of a decision that a form has stored. */
const { exception, accept, record } = defineProps<{
  exception: Exception
  accept: (exception: Exception) => unknown
  record: (exception: Exception, decision: Decision) => void
}>()
const { assetId } = exception
const ahead = useAhead()
const form = useTemplateRef('form')
const evidence = useLatest(
  () => ({ assetId }),
  (request) => ahead.evidence(assetId, request),
  () => ahead.revisionOf(assetId),
)
const doing = ref<'editing' | 'dismissing' | 'bands' | null>(null)
const hasDraft = computed(() => Boolean(exception.case && draftOf(exception.case)))
const showsForm = ref(hasDraft.value)
const picked = shallowRef<Choice | null>(null)
/** The twin whose spectrum stands in place of the baseline's. */
const twinId = ref<number | null>(null)

const pointOf = (choice: Choice | null) =>
  evidence.answer?.sensors.find(
    ({ id, indicators }) =>
      id === choice?.sensorId && indicators.some((one) => one.indicator === choice.indicator),
  )
const choice = computed({
  get: () =>
    pointOf(picked.value) ? picked.value : evidence.answer && leadOf(exception, evidence.answer),
  set: (chosen) => (picked.value = chosen),
})
const point = computed(() => pointOf(choice.value))
const twins = computed(
  () => evidence.answer?.twins.filter((one) => point.value && samePoint(one, point.value)) ?? [],
)
const isOtherSensor = computed(
  () => exception.kind === 'sensor' && !isSameName(point.value?.name ?? null, exception.sensor),
)
const facts = computed(() =>
  [
    exception.area,
    exception.tag,
    exception.criticality && `${capitalised(exception.criticality)} criticality`,
    exception.case?.cameBack && 'Came back',
    exception.case && dueText(exception.case, shortDay),
  ]
    .filter(Boolean)
    .join(' · '),
)

async function edit() {
  if (!exception.case) return
  doing.value = 'editing'
  showsForm.value = true
  await nextTick()
  form.value?.focus()
}

/** Gives the keys back to the review. Words that are not saved stay on show. */
function stopEditing({ target }: Event) {
  doing.value = null
  showsForm.value = hasDraft.value
  if (target instanceof HTMLElement) target.blur()
}

const saveAndAccept = () => (hasDraft.value && form.value ? form.value.save() : accept(exception))

function nextTwin() {
  const at = twins.value.findIndex(({ id }) => id === twinId.value)
  twinId.value = twins.value[at + 1]?.id ?? null
}

/** Nothing is decided before it is on show, nor while something else is under way. */
const canDecide = computed(() => !doing.value && Boolean(evidence.answer ?? evidence.failure))

useShortcuts({
  a: () => canDecide.value && saveAndAccept(),
  e: edit,
  d: () => canDecide.value && exception.case && (doing.value = 'dismissing'),
  b: () => (doing.value ??= 'bands'),
  t: nextTwin,
})
</script>

<template>
  <article class="exception" :aria-label="exception.asset">
    <header>
      <div class="about">
        <div class="row title">
          <ExceptionMark class="mark" :exception :size="13" />
          <h2 class="clipped">
            <a :href="link('status', assetId)">{{ exception.asset }}</a>
          </h2>
          <a v-if="exception.case" class="small" :href="link('cases', exception.case.number)"
            >Case {{ exception.case.number }}</a
          >
          <SimulatedTag v-if="exception.simulated" />
        </div>
        <p class="clipped small muted">{{ facts }}</p>
      </div>
      <div class="row buttons">
        <KeyButton letter="A" type="primary" :disabled="!canDecide" @click="saveAndAccept">{{
          hasDraft ? 'Save and accept' : 'Accept'
        }}</KeyButton>
        <template v-if="exception.case">
          <KeyButton letter="E" @click="edit">Edit</KeyButton>
          <KeyButton letter="D" :disabled="!canDecide" @click="doing = 'dismissing'"
            >Dismiss…</KeyButton
          >
        </template>
        <KeyButton letter="B" @click="doing = 'bands'">Bands…</KeyButton>
      </div>
      <p class="verdict">
        <strong>{{ exceptionCause(exception, shortDay).replace(/\.$/, '') }}.</strong>
        {{ exception.action }}
        <span v-if="!exception.case" class="muted"
          >It has no case. Accepting takes it off the list until its next reading.</span
        >
      </p>
    </header>
    <WaitingNote v-if="!evidence.answer" class="whole" :of="evidence" />
    <template v-else>
      <div class="plots">
        <template v-if="point && choice">
          <PointTrend v-model="choice" :asset-id :point :sensors="evidence.answer.sensors" />
          <RecordPanel
            :key="point.id"
            :asset-id
            :evidence="evidence.answer"
            :point
            :indicator="choice.indicator"
            :twin="twins.find(({ id }) => id === twinId)"
          />
        </template>
        <EmptyNote v-else
          >No sensor has a usable reading to show. Check the sensors, and measure again.</EmptyNote
        >
      </div>
      <div class="stack aside">
        <p v-if="isOtherSensor && point" class="small caution">
          “{{ exception.sensor }}” has no usable reading, so the plots are of “{{ point.name }}”.
        </p>
        <p v-if="point?.problem" class="small caution">
          The plots end with the last usable reading of “{{ point.name }}”{{
            point.time ? `, on ${shortDay(point.time)}` : ''
          }}. They say nothing of that point now.
        </p>
        <PanelBox
          v-if="showsForm && exception.case"
          title="Your assessment"
          @input="doing = 'editing'"
          @keydown.esc="stopEditing"
        >
          <CaseForm
            ref="form"
            :item="exception.case"
            confirm="Save and accept"
            @saved="record(exception, 'Edited')"
          >
            <NButton size="small" @click="stopEditing">Back</NButton>
          </CaseForm>
        </PanelBox>
        <GroundsPanel :exception :evidence="evidence.answer">
          <TwinsPanel
            v-if="point && choice"
            v-model="twinId"
            :evidence="evidence.answer"
            :point
            :indicator="choice.indicator"
          />
        </GroundsPanel>
      </div>
    </template>
    <CloseCaseDialog
      v-if="doing === 'dismissing' && exception.case"
      :item="exception.case"
      outcome="false-alarm"
      @closed="record(exception, 'Dismissed')"
      @close="doing = null"
    />
    <BandsDialog v-if="doing === 'bands'" :asset-id @close="doing = null" />
  </article>
</template>

<style scoped>
.exception {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 284px;
  gap: 8px;
}
header,
.whole {
  grid-column: 1 / -1;
}
header {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: start;
  gap: 2px 12px;
  padding: 8px 14px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
.title {
  flex-wrap: nowrap;
  gap: 12px;
  white-space: nowrap;
}
.mark,
h2 {
  font-size: 16px;
  font-weight: 600;
}
h2 a {
  color: inherit;
  text-decoration-color: var(--edge);
  text-underline-offset: 3px;
}
.verdict {
  grid-column: 1 / -1;
}
.plots {
  display: grid;
  grid-template: minmax(0, 4fr) minmax(0, 5fr) / minmax(0, 1fr);
  gap: 8px;
}
.aside {
  gap: 8px;
  overflow-y: auto;
  overflow-wrap: anywhere;
}
</style>
