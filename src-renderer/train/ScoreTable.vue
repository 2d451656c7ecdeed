<script setup lang="ts">
import { NButton } from 'naive-ui'
import { percent } from '../../src-main/api/constants.ts'
import type { MethodResult, Run } from '../api/types.ts'
import { extremes } from '../charts/scale.ts'
import { METHOD_NAMES } from '../wording.ts'
import InUseTag from './InUseTag.vue'

const { models } = defineProps<{
  results: MethodResult[]
  models: Run['models']
  parts: 'folds' | 'machines'
}>()
defineEmits<{ activate: [modelId: number] }>()

const SCORES = [
  ['accuracy', 'Accuracy', 'answers right'],
  ['macroPrecision', 'Precision', 'calls that hold'],
  ['macroRecall', 'Recall', 'cases found'],
  ['macroF1', 'F1', 'both together'],
] as const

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
      <tr v-for="result in results" :key="result.method">
        <th scope="row">
          {{ METHOD_NAMES[result.method] }}
          <p v-if="result.foldAccuracies.length > 1" class="small muted">
            Accuracy over {{ result.foldAccuracies.length }} {{ parts }}:
            {{ spread(result.foldAccuracies) }}
          </p>
        </th>
        <td
          v-for="[key] in SCORES"
          :key
          class="number score"
          :class="{ muted: !modelOf(result).active }"
        >
          {{ percent(result[key]) }}
        </td>
        <td class="number">
          <InUseTag v-if="modelOf(result).active" />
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
