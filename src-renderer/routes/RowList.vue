<script setup lang="ts" generic="Row">
import { computed, onMounted, useId, useTemplateRef, watch } from 'vue'
import { useWindow } from '../shell/use-window.ts'

const ROW_PX = 26
const STEPS: Record<string, number | undefined> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -15,
  PageDown: 15,
  Home: -Infinity,
  End: Infinity,
}

/** A list of any length that is one stop for the Tab key. With Alt, its keys ask to `move` a row. */
const { rows } = defineProps<{ label: string; rows: Row[] }>()
const cursor = defineModel<number>({ required: true })
const emit = defineEmits<{ move: [by: number]; choose: []; remove: [] }>()
const [box, id] = [useTemplateRef('box'), useId()]
const { shown, measure } = useWindow(
  box,
  computed(() => rows.map(() => ROW_PX)),
)

function press(event: KeyboardEvent) {
  const step = STEPS[event.key]
  if (rows.length === 0) return
  if (step && event.altKey) emit('move', step)
  else if (step) cursor.value = Math.max(0, Math.min(rows.length - 1, cursor.value + step))
  else if (event.key === 'Enter') emit('choose')
  else if (event.key === 'Delete') emit('remove')
  else return
  event.preventDefault()
}

function follow() {
  const [list, top] = [box.value!, cursor.value * ROW_PX]
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_PX - list.clientHeight))
  measure()
}
watch(cursor, follow, { flush: 'post' })
onMounted(follow)
</script>

<template>
  <div
    ref="box"
    class="list"
    role="listbox"
    tabindex="0"
    :aria-label="label"
    :aria-activedescendant="shown.includes(cursor) ? `${id}-${cursor}` : undefined"
    @scroll="measure"
    @keydown="press"
  >
    <div :style="{ height: `${rows.length * ROW_PX}px` }" />
    <div
      v-for="at in shown"
      :id="`${id}-${at}`"
      :key="at"
      class="entry"
      role="option"
      :aria-selected="at === cursor"
      :aria-current="at === cursor"
      :aria-posinset="at + 1"
      :aria-setsize="rows.length"
      :style="{ top: `${at * ROW_PX}px`, height: `${ROW_PX}px` }"
      @click="cursor = at"
      @dblclick="emit('choose')"
    >
      <slot :row="rows[at]" />
    </div>
    <slot v-if="rows.length === 0" name="empty" />
  </div>
</template>

<style scoped>
.list {
  position: relative;
  flex: 1 1 0;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: 6px;
}
.entry {
  position: absolute;
  display: flex;
  align-items: center;
  gap: 8px;
  padding-block: 0;
  border-radius: 0;
  white-space: nowrap;
  user-select: none;
}
</style>
