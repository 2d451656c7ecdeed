<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import {
  FEWEST_TESTED,
  measurementsTested,
  percent,
  UNSCORED,
  whyUnscored,
} from '../../src-main/api/constants.ts'
import type { MethodResult, Outcome, Run } from '../api/types.ts'
import { extremes } from '../charts/scale.ts'
import { capitalised, METHOD_NAMES } from '../wording.ts'
import InUseTag from './InUseTag.vue'

const { outcome, models } = defineProps<{ outcome: Outcome; models: Run['models'] }>()
defineEmits<{ activate: [modelId: number] }>()

const SCORES = [
  ['accuracy', 'Accuracy', 'answers right'],
  ['macroPrecision', 'Precision', 'calls that hold'],
  ['macroRecall', 'Recall', 'cases found'],
  ['macroF1', 'F1', 'both together'],
] as const

const isScored = computed(() => whyUnscored(outcome) === null)

/** Each fold's own accuracy needs enough measurements too. Each machine's has its own table. */
const hasSpread = (result: MethodResult) =>
  !outcome.machines &&
  result.foldAccuracies.length > 1 &&
  measurementsTested(result, outcome.classCounts) >= FEWEST_TESTED * result.foldAccuracies.length

const spread = (shares: number[]) => [...new Set(extremes(shares).map(percent))].join(' to ')

const modelOf = (result: MethodResult) => models.find(({ method }) => method === result.method)!
</script>

<template>
  <table aria-label="Scores">
    <thead>
      <tr>
        <th>Model</th>
        <th v-for="[key, name, gloss] in SCORES" :key class="number">
          <strong>{{ name }}</strong><br />{{ gloss }}
        </th>
        <th><span class="unseen">Use</span></th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="result in outcome.results" :key="result.method">
        <th scope="row">
          {{ METHOD_NAMES[result.method] }}
          <p v-if="hasSpread(result)" class="small muted">
            Accuracy over {{ result.foldAccuracies.length }} folds:
            {{ spread(result.foldAccuracies) }}
          </p>
        </th>
        <template v-if="isScored"
          ><td
            v-for="[key] in SCORES"
            :key
            class="number score"
            :class="{ muted: !modelOf(result).active }"
          >
            {{ percent(result[key]) }}
          </td></template
        >
        <td v-else :colspan="SCORES.length" class="number caution">{{ capitalised(UNSCORED) }}</td>
        <td class="number">
          <InUseTag v-if="modelOf(result).active" />
          <span v-else-if="modelOf(result).outdated" class="small caution"
            >Its data was corrected since</span
          >
          <NButton v-else size="tiny" @click="$emit('activate', modelOf(result).id)"
            >Use this model</NButton
          >
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.score {
  font-size: 19px;
  font-weight: 600;
}
</style>
