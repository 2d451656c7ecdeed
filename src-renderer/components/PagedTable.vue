<script setup lang="ts" generic="Row">
import { computed, ref, watch } from 'vue'
import TablePager from './TablePager.vue'

const { rows, pageSize = 10 } = defineProps<{ rows: Row[]; pageSize?: number }>()
const first = ref(0)
const shown = computed(() => rows.slice(first.value, first.value + pageSize))

watch(
  () => rows,
  () => (first.value = 0),
)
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
  <TablePager v-model="first" :count="rows.length" :page-size />
</template>
