<script setup lang="ts">
import { percent } from '../../src-main/api/constants.ts'
import ClassName from './ClassName.vue'
import type { Explanation } from './types.ts'

defineProps<{ said: Pick<Explanation, 'answer' | 'confidence' | 'unfamiliar'> }>()
</script>

<template>
  <span v-if="said.answer === null" class="muted">No answer</span>
  <span v-else>
    <ClassName :name="said.answer" />
    <span v-if="said.unfamiliar" class="muted"> · unreliable</span>
    <span v-else class="muted"> · {{ percent(said.confidence!) }} sure</span>
  </span>
</template>
