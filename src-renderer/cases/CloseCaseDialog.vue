<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, ref, useId, watch } from 'vue'
import {
  CASE_OUTCOMES,
  FAULT_TITLES,
  foundTitle,
  MOST_CASE_CHARACTERS,
  outcomeText,
  type CaseOutcome,
} from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { WorkItem } from '../api/types.ts'
import ChoiceField from '../components/ChoiceField.vue'
import DateField from '../components/DateField.vue'
import FormDialog from '../components/FormDialog.vue'
import TextArea from '../components/TextArea.vue'
import TextField from '../components/TextField.vue'
import { usePlant } from '../stores/plant.ts'
import { draftOf, saveDraft } from './drafts.ts'

/** It starts with the outcome on record, unless it is opened to dismiss the case. */
const { item, outcome: asked = 'confirmed' } = defineProps<{
  item: WorkItem
  outcome?: CaseOutcome
}>()
const emit = defineEmits<{ closed: [item: WorkItem] }>()
const plant = usePlant()
const faults = useId()
const reported = item.fault ? FAULT_TITLES[item.fault] : ''
const outcome = ref(asked === 'false-alarm' ? asked : (item.outcome ?? asked))
function foundFor(chosen: CaseOutcome): string {
  if (chosen === item.outcome && item.found) return foundTitle(item.found)
  return chosen === 'confirmed' ? reported : ''
}
const found = ref(foundFor(outcome.value))
const note = ref((outcome.value === item.outcome && item.outcomeNote) || '')
const repaired = ref(item.progress === 'done' || item.ending === 'repaired')
const repairedAt = ref<number | null>(null)
watch(outcome, (chosen) => (found.value = foundFor(chosen)))

const isFault = computed(() => item.kind === 'machine' && outcome.value !== 'false-alarm')
const staysOpen = computed(() => isFault.value && item.status === 'open' && !repaired.value)
const isIncomplete = computed(
  () =>
    isFault.value &&
    ((outcome.value === 'other-fault' && !found.value.trim()) ||
      (repaired.value && Number.isNaN(repairedAt.value))),
)

function close() {
  const fault = {
    found: found.value,
    repaired: repaired.value,
    repairedAt: (repaired.value && repairedAt.value) || undefined,
  }
  const closing = { number: item.number, outcome: outcome.value, note: note.value }
  return plant.change(item.assetId, async () => {
    if (draftOf(item)) await saveDraft(item)
    emit('closed', await api.cases.close(isFault.value ? { ...closing, ...fault } : closing))
  })
}
</script>

<template>
  <FormDialog
    :title="`Close case ${item.number}`"
    :confirm="staysOpen ? 'Record what was found' : 'Close the case'"
    :submit="close"
    :disabled="isIncomplete"
  >
    <p>
      <strong>{{ item.asset }}: {{ item.cause }}.</strong>
    </p>
    <template v-if="item.kind === 'sensor'">
      <p>
        Close it if the sensor has been taken away. It will no longer count as failed, and nothing
        will watch that point. Damage that it found earlier still counts.
      </p>
      <p class="muted">If you mend the sensor, its good readings close the case by themselves.</p>
    </template>
    <div v-else class="halves">
      <ChoiceField
        v-model="outcome"
        label="What was found"
        :choices="Object.entries(CASE_OUTCOMES) as [CaseOutcome, string][]"
      />
      <TextField
        v-if="isFault"
        v-model="found"
        label="Fault"
        placeholder="Choose one, or type your own"
        :list="faults"
        :fixed="outcome === 'confirmed' && reported !== '' && foundFor(outcome) === reported"
      />
      <datalist :id="faults">
        <option v-for="title in FAULT_TITLES" :key="title" :value="title" />
      </datalist>
    </div>
    <p v-if="item.outcome && item.outcome !== outcome" class="caution" role="status">
      This replaces what is recorded: {{ outcomeText(item) }}.
    </p>
    <TextArea v-model="note" label="Note" :most="MOST_CASE_CHARACTERS" />
    <template v-if="isFault">
      <NCheckbox v-model:checked="repaired" :disabled="item.ending === 'repaired'"
        >It has been repaired</NCheckbox
      >
      <DateField
        v-if="repaired && item.ending !== 'repaired'"
        v-model="repairedAt"
        label="Finished at"
        :hint="`If left empty: ${item.status === 'open' ? 'this moment' : 'just before the reading that ended the case'}.`"
      />
      <p class="muted">
        The case’s raised measurements are labelled with the fault, for training.
        <template v-if="staysOpen">The case stays open until the machine is repaired.</template>
        <template v-else-if="item.status === 'open'">
          The machine keeps its level until a good reading follows the repair. A bad one opens the
          case again.
        </template>
      </p>
    </template>
    <template v-else-if="item.kind === 'machine'">
      <p>
        This says that the machine was healthy as it ran. The case’s measurements are labelled
        normal and join the baseline, so <strong>the same state will not be reported again</strong>.
        Reopening the case takes that back.
      </p>
      <p v-if="item.status === 'open'" class="muted">
        It cannot be closed while an absolute limit is exceeded: an ISO zone, impacts, a temperature
        or a limit of your own.
      </p>
    </template>
    <p v-if="draftOf(item)" class="muted">The assessment that you have typed is saved too.</p>
  </FormDialog>
</template>
