<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import {
  CASE_ENDINGS,
  caseStateText,
  dueText,
  outcomeText,
  type Alarm,
  type CaseOutcome,
} from '../../src-main/api/constants.ts'
import AlarmItem from '../alarms/AlarmItem.vue'
import { api } from '../api/client.ts'
import type { Asset, WorkItem } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import CloseCaseDialog from '../cases/CloseCaseDialog.vue'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { link } from '../shell/route.ts'
import { counted, shortDay } from '../wording.ts'

const MOST_PAST_ALARMS = 500

const { asset } = defineProps<{ asset: Asset }>()
const all = ref(false)
const closing = shallowRef<{ item: WorkItem; outcome: CaseOutcome } | null>(null)

const record = useLatest(
  () => asset.id,
  async (assetId) => {
    const cases = await api.health.cases({ assetId, all: true })
    const [open, { alarms }] = await Promise.all([
      api.alarms.open({ assetId }),
      api.alarms.history({ assetId, most: MOST_PAST_ALARMS }),
    ])
    return { cases, open, past: alarms.filter(({ id }) => !open.some((one) => one.id === id)) }
  },
  () => asset,
)

const alarmsOf = (alarms: Alarm[], number: number | null) =>
  alarms.filter(({ caseNumber }) => caseNumber === number)

// A closed case stays on show until its repair is checked, and its alarm acknowledged.
const shown = computed(() =>
  record.answer!.cases.filter(
    ({ status, number, awaitsCheck }) =>
      all.value ||
      status === 'open' ||
      awaitsCheck ||
      alarmsOf(record.answer!.open, number).length > 0,
  ),
)
const closedCount = computed(
  () => record.answer?.cases.filter(({ status }) => status === 'closed').length ?? 0,
)

function factsOf(one: WorkItem): string {
  const { openedAt, closedAt, ending, awaitsOutcome, workOrder, photographs } = one
  const facts = [
    openedAt && `Opened ${shortDay(openedAt)}`,
    ending ? closedAt && `Closed ${shortDay(closedAt)}` : dueText(one, shortDay),
    awaitsOutcome && CASE_ENDINGS[ending!],
    caseStateText(one),
    outcomeText(one),
    workOrder && `Order ${workOrder}`,
    photographs && counted(photographs, 'photograph'),
  ]
  return [...new Set(facts)].filter(Boolean).join(' · ')
}
</script>

<template>
  <PanelBox title="Cases">
    <template v-if="closedCount > 0" #header>
      <NCheckbox v-model:checked="all" class="pushed" size="small"
        >Show {{ closedCount }} closed</NCheckbox
      >
    </template>
    <template v-if="record.answer">
      <p v-if="shown.length === 0" class="muted">No open case.</p>
      <ul v-else class="cases">
        <li v-for="one in shown" :key="one.number" class="case" :aria-label="`Case ${one.number}`">
          <p class="row" :class="{ muted: one.ending }">
            <LevelName :level="one.level" />
            <strong class="cause">{{ one.cause }}</strong>
            <NButton
              v-if="one.kind === 'machine' && (!one.ending || one.awaitsOutcome)"
              size="tiny"
              @click="closing = { item: one, outcome: 'confirmed' }"
              >{{ one.ending ? 'Record the outcome…' : 'Close…' }}</NButton
            >
            <NButton
              v-if="!one.ending"
              size="tiny"
              @click="closing = { item: one, outcome: 'false-alarm' }"
              >{{ one.kind === 'sensor' ? 'Sensor removed…' : 'False alarm…' }}</NButton
            >
          </p>
          <p class="small muted">
            <a :href="link('cases', one.number)">Case {{ one.number }}</a> · {{ factsOf(one) }}
          </p>
          <p v-if="one.diagnosis"><span class="muted">Your diagnosis:</span> {{ one.diagnosis }}</p>
          <p v-if="one.recommendation">
            <span class="muted">Your recommendation:</span> {{ one.recommendation }}
          </p>
          <ul class="alarms">
            <AlarmItem
              v-for="alarm in alarmsOf(record.answer.open, one.number)"
              :key="alarm.id"
              :alarm
              open
            />
            <AlarmItem
              v-for="alarm in all ? alarmsOf(record.answer.past, one.number) : []"
              :key="alarm.id"
              :alarm
              :open="false"
            />
          </ul>
        </li>
      </ul>
      <ul v-if="alarmsOf(record.answer.open, null).length > 0">
        <AlarmItem
          v-for="alarm in alarmsOf(record.answer.open, null)"
          :key="alarm.id"
          :alarm
          open
        />
      </ul>
    </template>
    <WaitingNote v-else-if="record.failure" :of="record" />
    <CloseCaseDialog v-if="closing" v-bind="closing" @close="closing = null" />
  </PanelBox>
</template>

<style scoped>
.cases {
  max-height: 440px;
  overflow-y: auto;
}
.case {
  padding: 7px 0 2px;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
.cause {
  flex: 1;
}
.alarms {
  margin: 5px 0 0 16px;
}
</style>
