<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { LEVEL_COLOURS, percent } from '../../src-main/api/constants.ts'
import type { Asset } from '../api/types.ts'
import { shortDay } from '../wording.ts'
import { blindSpots } from './blind-spots.ts'
import DueDate from './DueDate.vue'
import VerdictLevel from './VerdictLevel.vue'

/** More would be a wall of text, which the table of sensors tells better. */
const FIRST_REASONS = 3

const { asset } = defineProps<{ asset: Asset }>()
const verdict = computed(() => asset.verdict)
const showsAll = ref(false)
const reasons = computed(() => verdict.value.reasons.slice(verdict.value.overrule ? 1 : 0))
const spots = computed(() => blindSpots(asset))
const colour = computed(() => {
  const { level } = verdict.value
  return level === null || (level === 0 && spots.value.length > 0)
    ? 'var(--edge)'
    : LEVEL_COLOURS[level]
})
</script>

<template>
  <article :style="{ '--level': colour }">
    <div class="grade">
      <VerdictLevel class="name" :verdict :size="16" />
      <p v-for="spot in spots" :key="spot" class="small caution">{{ spot }}</p>
      <p v-if="verdict.confidence !== null" class="small muted">
        {{ percent(verdict.confidence) }} confidence
      </p>
    </div>
    <div class="body">
      <p v-if="asset.sourceTrouble" class="action caution">
        {{ asset.sourceTrouble }} What follows may be out of date.
      </p>
      <p v-if="verdict.action" class="action">{{ verdict.action }}</p>
      <p v-if="verdict.cause || verdict.since !== null">
        <strong v-if="verdict.cause" class="cause">{{ verdict.cause }}.</strong>
        <template v-if="verdict.level && verdict.since !== null">
          <strong><DueDate :verdict /></strong>
          <span v-if="verdict.level < 3 && !verdict.awaitsCheck" class="muted"
            >, counted from {{ shortDay(verdict.since) }}</span
          >
        </template>
      </p>
      <p v-if="verdict.condition && verdict.condition !== verdict.cause">
        Condition: <strong>{{ verdict.condition }}</strong>
      </p>
      <p v-if="verdict.overrule">{{ verdict.reasons[0] }}</p>
      <p class="muted">
        {{ reasons.slice(0, showsAll ? undefined : FIRST_REASONS).join(' ') }}
        <NButton
          v-if="reasons.length > FIRST_REASONS"
          text
          type="primary"
          size="small"
          :aria-expanded="showsAll"
          @click="showsAll = !showsAll"
          >{{ showsAll ? 'Less' : 'More' }}</NButton
        >
      </p>
      <p v-if="verdict.disagreement" class="caution">{{ verdict.disagreement }}</p>
      <p v-for="caution in verdict.cautions" :key="caution" class="caution">{{ caution }}</p>
    </div>
    <div class="aside"><slot /></div>
  </article>
</template>

<style scoped>
article {
  display: grid;
  grid-template-columns: 168px minmax(0, 1fr) auto;
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
}
article > div {
  display: grid;
  align-content: center;
  gap: 2px;
  padding: 8px 16px;
}
.grade {
  border-left: 5px solid var(--level);
  background: color-mix(in srgb, var(--level) 13%, transparent);
}
.name {
  font-size: 21px;
  font-weight: 650;
}
.body {
  grid-template-columns: minmax(0, 1fr);
  overflow-wrap: anywhere;
}
.action {
  font-size: 14.5px;
  font-weight: 550;
}
.cause {
  margin-right: 10px;
}
.aside {
  text-align: right;
}
</style>
