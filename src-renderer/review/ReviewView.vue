<script setup lang="ts">
import { NButton, NProgress } from 'naive-ui'
import { computed, watch } from 'vue'
import { exceptionTitle } from '../../src-main/api/constants.ts'
import EmptyNote from '../components/EmptyNote.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useShortcuts } from '../shell/input.ts'
import { go, link } from '../shell/route.ts'
import { usePlant } from '../stores/plant.ts'
import { counted } from '../wording.ts'
import ExceptionList from './ExceptionList.vue'
import ExceptionPage from './ExceptionPage.vue'
import KeyButton from './KeyButton.vue'
import { provideAhead } from './use-ahead.ts'
import { keyOf, useReview } from './use-review.ts'

const plant = usePlant()
const review = useReview()
const ahead = provideAhead((assetId) => plant.find(assetId)?.revision)

const done = computed(() => review.decided.length)
const total = computed(() => done.value + (review.waiting?.length ?? 0))
const last = computed(() => review.decided.at(-1))
const tally = computed(() =>
  [...Map.groupBy(review.decided, ({ decision }) => decision)]
    .map(([decision, { length }]) => `${length} ${decision.toLowerCase()}`)
    .join(', '),
)
const step = (by: number) => review.goTo(review.place + by)

watch(
  () => review.waiting?.[review.place + 1],
  (next) => next && ahead.fetchAhead(next),
  { flush: 'post' },
)
useShortcuts({ n: () => step(1), p: () => step(-1), u: review.undo })
</script>

<template>
  <div class="page review">
    <header class="row">
      <h1>Review</h1>
      <template v-if="review.shown">
        <span role="status" aria-label="Progress"
          >{{ done + review.place + 1 }} of {{ total }}</span
        >
        <NProgress
          class="bar"
          :percentage="(100 * done) / total"
          :show-indicator="false"
          :height="5"
          aria-label="Share reviewed"
        />
        <KeyButton letter="P" :disabled="review.place === 0" @click="step(-1)">Previous</KeyButton>
        <KeyButton letter="N" :disabled="done + review.place + 1 === total" @click="step(1)"
          >Next</KeyButton
        >
      </template>
      <template v-if="last">
        <span class="pushed small muted clipped told" role="status" aria-label="Last decision">
          {{ last.decision }}: {{ exceptionTitle(last.exception) }}, {{ last.exception.asset }}
        </span>
        <KeyButton letter="U" @click="review.undo">Undo</KeyButton>
      </template>
    </header>
    <WaitingNote v-if="!review.waiting || review.list.failure" :of="review.list" />
    <div v-else-if="review.shown" class="sides">
      <ExceptionList :exceptions="review.waiting" :place="review.place" @choose="review.goTo" />
      <ExceptionPage
        :key="keyOf(review.shown)"
        :exception="review.shown"
        :accept="review.accept"
        :record="review.record"
      />
    </div>
    <EmptyNote v-else>
      <h2>{{ done > 0 ? 'The review is done' : 'Nothing to review' }}</h2>
      <p v-if="done > 0">You reviewed {{ counted(done, 'exception') }}: {{ tally }}.</p>
      <p v-else>
        New and worsened cases, failed sensors, machines in doubt and readings to take again are
        listed here. Bring readings in through the <a :href="link('inbox')">Inbox</a>.
      </p>
      <NButton type="primary" @click="go('cases')">Open the work list</NButton>
    </EmptyNote>
  </div>
</template>

<style scoped>
.review {
  gap: 8px;
  height: 100%;
  min-height: 620px;
}
header {
  min-height: 30px;
}
h1 {
  margin-right: 8px;
}
.bar {
  width: 120px;
  margin-right: 8px;
}
.told {
  max-width: 380px;
}
.sides {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / 164px minmax(0, 1fr);
  gap: 10px;
  min-height: 0;
}
</style>
