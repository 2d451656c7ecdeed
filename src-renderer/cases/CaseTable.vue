<script setup lang="ts">
import { computed, ref } from 'vue'
import { caseStateText, LEVELS, outcomeText } from '../../src-main/api/constants.ts'
import type { WorkItem } from '../api/types.ts'
import DueDate from '../asset/DueDate.vue'
import LevelName from '../components/LevelName.vue'
import SimulatedTag from '../components/SimulatedTag.vue'
import TablePager from '../components/TablePager.vue'
import { go, link } from '../shell/route.ts'
import { usePlant } from '../stores/plant.ts'
import { capitalised, counted, shortDay } from '../wording.ts'
import { draftOf } from './drafts.ts'

const PAGE_SIZE = 50

const { cases } = defineProps<{ cases: WorkItem[] }>()
const plant = usePlant()
const wanted = ref(0)
/** The list may shrink under a later page. */
const first = computed({
  get: () => (wanted.value < cases.length ? wanted.value : 0),
  set: (place) => (wanted.value = place),
})
const shown = computed(() => cases.slice(first.value, first.value + PAGE_SIZE))

/** A case keeps the worst level that it has reached, while its action follows the machine's. */
function easedTo({ assetId, kind, status, level }: WorkItem): string | null {
  const now = kind === 'machine' && status === 'open' ? plant.find(assetId)?.verdict.level : null
  return now && now < level ? LEVELS[now].name : null
}
</script>

<template>
  <div class="frame">
    <table aria-label="Cases">
      <colgroup>
        <col
          v-for="width in [56, 104, 210, 0, 78, 150, 184]"
          :key="width"
          :width="width || undefined"
        />
      </colgroup>
      <thead>
        <tr>
          <th>Case</th>
          <th>Level</th>
          <th>Asset</th>
          <th>Problem</th>
          <th>Criticality</th>
          <th>By when</th>
          <th>Status</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="one in shown" :key="one.number" @click="go('cases', one.number)">
          <th scope="row">
            <a :href="link('cases', one.number)" :aria-label="`Case ${one.number}`">{{
              one.number
            }}</a>
          </th>
          <td>
            <LevelName :level="one.level" />
            <p v-if="easedTo(one)" class="small muted">now {{ easedTo(one) }}</p>
          </td>
          <td>
            <p class="clipped" :title="one.asset">
              <strong>{{ one.asset }}</strong>
            </p>
            <p class="line small muted">
              <span class="clipped">{{ [one.tag, one.area].filter(Boolean).join(' · ') }}</span>
              <SimulatedTag v-if="one.simulated" />
            </p>
          </td>
          <td>
            <p class="clipped" :title="one.cause">{{ one.cause }}</p>
            <p v-if="draftOf(one)" class="clipped small caution">Your words are not saved yet</p>
            <p v-else class="clipped small muted">
              {{ outcomeText(one) ?? one.diagnosis ?? one.recommendation ?? one.action }}
            </p>
          </td>
          <td>{{ one.criticality ? capitalised(one.criticality) : '–' }}</td>
          <td>
            <DueDate v-if="one.status === 'open'" :verdict="one">No date</DueDate>
            <span v-else-if="one.closedAt" class="muted">Closed {{ shortDay(one.closedAt) }}</span>
          </td>
          <td>
            <p class="clipped" :title="caseStateText(one)">{{ caseStateText(one) }}</p>
            <p class="clipped small muted">
              {{
                [one.workOrder, one.photographs && counted(one.photographs, 'photograph')]
                  .filter(Boolean)
                  .join(' · ')
              }}
            </p>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
  <TablePager v-model="first" :count="cases.length" :page-size="PAGE_SIZE" />
</template>

<style scoped>
.frame {
  padding: 2px 6px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
table {
  table-layout: fixed;
}
tbody tr {
  cursor: pointer;
}
tbody tr:hover {
  background: color-mix(in srgb, var(--ink) 5%, transparent);
}
.line {
  display: flex;
  gap: 6px;
  align-items: center;
}
</style>
