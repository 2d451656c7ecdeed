<script setup lang="ts" generic="Row">
import { NButton } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { whole } from '../wording.ts'

const { rows, pageSize = 10 } = defineProps<{ rows: Row[]; pageSize?: number }>()
const first = ref(0)
const shown = computed(() => rows.slice(first.value, first.value + pageSize))

watch(
  () => rows,
  () => (first.value = 0),
)

defineExpose({ turnTo: (index: number) => (first.value = index - (index % pageSize)) })
</script>

<template>
  <table>
    <thead>
      <tr>
        <slot name="head" />
      </tr>
    </thead>
    <tbody>
      <slot v-for="row in shown" :row />
    </tbody>
  </table>
  <div v-if="rows.length > pageSize" class="row">
    <span class="pushed small muted">
      {{ whole(first + 1) }}–{{ whole(first + shown.length) }} of {{ whole(rows.length) }}
    </span>
    <NButton size="tiny" :disabled="first === 0" @click="first -= pageSize">Previous</NButton>
    <NButton size="tiny" :disabled="first + pageSize >= rows.length" @click="first += pageSize"
      >Next</NButton
    >
  </div>
</template>
