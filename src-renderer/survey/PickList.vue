<script setup lang="ts" generic="Row">
import { computed, useTemplateRef, watch } from 'vue'
import { clamp } from '../charts/scale.ts'
import TablePager from '../components/TablePager.vue'

const { rows } = defineProps<{ rows: Row[]; label: string }>()
const place = defineModel<number>({ required: true })
const PAGE = 50
const list = useTemplateRef('list')
const first = computed({
  get: () => place.value - (place.value % PAGE),
  set: (at) => (place.value = at),
})

const step = (by: number) => (place.value = clamp(place.value + by, [0, rows.length - 1]))

let wasFocused = false
watch(place, () => (wasFocused = list.value!.contains(document.activeElement)))
watch(
  place,
  () => {
    const entry = list.value!.querySelector<HTMLElement>('[aria-current=true]')
    if (wasFocused) entry?.focus()
    else entry?.scrollIntoView({ block: 'nearest' })
  },
  { flush: 'post' },
)
</script>

<template>
  <nav class="stack pick" :aria-label="label">
    <ul ref="list" @keydown.down.prevent="step(1)" @keydown.up.prevent="step(-1)">
      <li v-for="(row, at) in rows.slice(first, first + PAGE)" :key="first + at">
        <button
          class="entry"
          :aria-current="first + at === place"
          :tabindex="first + at === place ? 0 : -1"
          @click="place = first + at"
        >
          <slot :row />
        </button>
      </li>
    </ul>
    <TablePager v-model="first" :count="rows.length" :page-size="PAGE" />
  </nav>
</template>

<style scoped>
.pick {
  min-height: 0;
  padding: 6px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
ul {
  flex: 1;
  overflow-y: auto;
}
</style>
