<script setup lang="ts">
import { className, shareText } from '../../src-main/api/constants.ts'
import type { MethodResult, Outcome } from '../api/types.ts'
import { whole } from '../wording.ts'
import ClassName from './ClassName.vue'

const { result } = defineProps<{
  result: Pick<MethodResult, 'confusion' | 'perClass'> & { name: string }
  classes: Outcome['classes']
}>()

/** Stronger with the cell's share of its row. Even one wrong answer is tinted enough to be seen. */
function tint(label: number, answered: number): string | undefined {
  const share = result.confusion[label][answered] / result.perClass[label].tested
  const colour = label === answered ? 'var(--accent)' : 'var(--warning)'
  return share > 0 ? `color-mix(in srgb, ${colour} ${16 + 24 * share}%, transparent)` : undefined
}
</script>

<template>
  <div class="matrix">
    <table class="small">
      <caption>
        {{
          result.name
        }}
      </caption>
      <thead>
        <tr>
          <th>Label ↓ Called →</th>
          <th v-for="name in classes" :key="name" class="cell">{{ className(name) }}</th>
          <th class="number">Recall</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(counts, label) in result.confusion" :key="label">
          <th scope="row"><ClassName :name="classes[label]" /></th>
          <td
            v-for="(count, answered) in counts"
            :key="answered"
            class="cell"
            :class="{ muted: count === 0 }"
            :style="{ background: tint(label, answered) }"
          >
            {{ whole(count) }}
          </td>
          <td class="number">
            {{
              result.perClass[label].tested
                ? shareText(counts[label], result.perClass[label].tested)
                : 'untested'
            }}
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.matrix {
  overflow-x: auto;
}
caption {
  padding: 0 4px;
  font-weight: 600;
  text-align: left;
}
th,
td {
  padding: 5px 4px;
}
th:first-child {
  white-space: nowrap;
}
.cell {
  min-width: 54px;
  text-align: center;
}
</style>
