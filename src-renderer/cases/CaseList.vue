<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import {
  CASE_PROGRESS,
  countsInPlant,
  CRITICALITIES,
  tallyOutcomes,
  wholePercent,
  type CaseProgress,
} from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import ChoiceField from '../components/ChoiceField.vue'
import EmptyNote from '../components/EmptyNote.vue'
import TextField from '../components/TextField.vue'
import WaitingNote from '../components/WaitingNote.vue'
import WorkListButton from '../overview/WorkListButton.vue'
import PlantReportButton from '../report/PlantReportButton.vue'
import { usePlant } from '../stores/plant.ts'
import { capitalised, counted } from '../wording.ts'
import CaseTable from './CaseTable.vue'
import { filter, GROUPS, matchesFilter } from './filters.ts'
import { useCaseStamp } from './case-stamp.ts'
import WorkOrdersButton from './WorkOrdersButton.vue'

const STEPS = [[null, 'Any status'], ...Object.entries(CASE_PROGRESS)] as [
  CaseProgress | null,
  string,
][]
const RANKS = [
  [null, 'Any criticality'] as const,
  ...CRITICALITIES.map((one) => [one, `${capitalised(one)} criticality`] as const),
]

const plant = usePlant()
const list = useLatest(() => ({ all: true }), api.health.cases, useCaseStamp())
const cases = computed(() => list.answer ?? [])
const group = computed(() => cases.value.filter(GROUPS[filter.group].holds))
const shown = computed(() => group.value.filter(matchesFilter))
const outcomes = computed(() =>
  tallyOutcomes(cases.value.filter(countsInPlant(plant.assets ?? []))),
)

const showAll = () => Object.assign(filter, { search: '', progress: null, criticality: null })
</script>

<template>
  <div class="page">
    <header class="row">
      <h1>Cases</h1>
      <span class="muted">Worst and most critical first</span>
      <span class="pushed" />
      <WorkListButton />
      <WorkOrdersButton @changed="list.ask()" />
      <PlantReportButton size="small" />
    </header>
    <template v-if="list.answer">
      <div class="tiles">
        <div class="groups" role="group" aria-label="Show only">
          <button
            v-for="({ holds }, name) in GROUPS"
            :key="name"
            class="tile"
            :aria-pressed="filter.group === name"
            @click="filter.group = name"
          >
            <strong>{{ cases.filter(holds).length }}</strong> {{ name }}
          </button>
        </div>
        <p v-if="outcomes.recorded > 0" class="tile share">
          <strong>{{ wholePercent(outcomes.confirmed / outcomes.recorded) }}</strong>
          {{ outcomes.confirmed }} of {{ counted(outcomes.recorded, 'outcome') }} confirmed
        </p>
      </div>
      <div class="row">
        <TextField
          v-model="filter.search"
          class="search"
          label="Search the cases"
          bare
          placeholder="Asset, tag, area, words or work order"
        />
        <ChoiceField v-model="filter.progress" label="Status" bare :choices="STEPS" />
        <ChoiceField v-model="filter.criticality" label="Criticality" bare :choices="RANKS" />
      </div>
      <CaseTable v-if="shown.length > 0" :key="JSON.stringify(filter)" :cases="shown" />
      <EmptyNote v-else-if="group.length === 0">{{ GROUPS[filter.group].none }}</EmptyNote>
      <EmptyNote v-else>
        No case matches.
        <NButton size="small" @click="showAll">Show them all</NButton>
      </EmptyNote>
    </template>
    <WaitingNote v-else :of="list" />
  </div>
</template>

<style scoped>
.tiles,
.groups {
  display: flex;
  gap: 8px;
}
.groups {
  flex: 5;
}
.tile {
  flex: 1;
  padding: 6px 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
  color: var(--muted);
  font: inherit;
  text-align: left;
  white-space: nowrap;
}
button.tile {
  cursor: pointer;
}
.tile[aria-pressed='true'] {
  border-color: var(--accent);
  box-shadow: inset 0 -3px var(--accent);
  color: var(--ink);
}
.share {
  border-color: transparent;
  background: none;
}
.tile strong {
  display: block;
  color: var(--ink);
  font-size: 20px;
  line-height: 1.25;
}
.search {
  width: 300px;
}
</style>
