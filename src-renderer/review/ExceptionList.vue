<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import ExceptionMark from './ExceptionMark.vue'
import type { Exception } from './types.ts'
import { keyOf } from './use-review.ts'

/** So many are drawn, round the one on show. A plant's first import may raise hundreds. */
const PAGE_SIZE = 50

const { exceptions, place } = defineProps<{ exceptions: Exception[]; place: number }>()
defineEmits<{ choose: [place: number] }>()
const list = useTemplateRef('list')
const first = computed(() => place - (place % PAGE_SIZE))
const later = computed(() => exceptions.length - first.value - PAGE_SIZE)

watch(
  () => place,
  () => list.value?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <ol ref="list" aria-label="Exceptions">
    <li v-if="first > 0">
      <button class="entry small muted" @click="$emit('choose', first - 1)">
        {{ first }} before these
      </button>
    </li>
    <li v-for="(one, at) in exceptions.slice(first, first + PAGE_SIZE)" :key="keyOf(one)">
      <button
        class="entry"
        tabindex="-1"
        :title="`${one.asset}: ${one.cause}`"
        :aria-current="first + at === place"
        @click="$emit('choose', first + at)"
      >
        <strong class="clipped">{{ one.asset }}</strong>
        <span class="clipped small"><ExceptionMark :exception="one" :size="9" /></span>
        <span class="clipped small muted">{{ one.cause }}</span>
      </button>
    </li>
    <li v-if="later > 0">
      <button class="entry small muted" @click="$emit('choose', first + PAGE_SIZE)">
        {{ later }} more
      </button>
    </li>
  </ol>
</template>

<style scoped>
ol {
  overflow-y: auto;
}
.clipped {
  display: block;
}
</style>
