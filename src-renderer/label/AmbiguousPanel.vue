<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { LEVELS, type Level } from '../../src-main/api/constants.ts'
import LevelName from '../components/LevelName.vue'
import PanelBox from '../components/PanelBox.vue'
import { whole } from '../wording.ts'
import { useLabelling } from './use-labelling.ts'

const SHOWN = 4

const labelling = useLabelling()

const doubts = computed(() =>
  labelling.view.ambiguous.slice(0, SHOWN).map((id) => {
    const at = labelling.placeOf(id)
    const { level } = labelling.view.points[at]
    const memberships = labelling.membershipsOf(labelling.view.points[at])
    const [rival] = LEVELS.map((other) => other.level)
      .filter((other) => other !== level)
      .sort((a, b) => memberships![b] - memberships![a])
    return {
      id,
      at,
      options: [level!, rival].map((level) => ({ level, share: memberships![level] })),
    }
  }),
)

async function decide(click: MouseEvent, id: number, value: Level) {
  // The second half of a double click would label the next measurement unseen.
  if (click.detail > 1 || labelling.busy) return
  await labelling.correct({ field: 'level', value }, [id])
  if (doubts.value.length > 0) labelling.select(doubts.value[0].at)
}
</script>

<template>
  <PanelBox v-if="labelling.view.clustering" title="Check these first"
    ><template #header><span class="small muted">The most ambiguous</span></template>
    <p v-if="doubts.length === 0" class="muted">No measurement lies in doubt between two levels.</p>
    <template v-else>
      <p class="doubt small muted">
        <span>Open</span><span>Confirm as</span><span>Correct to</span>
      </p>
      <!-- Keyed by place, so that the focus stays on the button as the next one moves up. -->
      <div v-for="({ id, at, options }, place) in doubts" :key="place" class="doubt">
        <button
          class="entry small"
          :aria-current="labelling.current === at"
          :aria-label="`Open measurement ${at + 1}`"
          @click="labelling.select(at)"
        >
          {{ whole(at + 1) }}
        </button>
        <NButton
          v-for="({ level, share }, option) in options"
          :key="option"
          size="tiny"
          :aria-label="`${option === 0 ? 'Confirm' : 'Correct'} measurement ${at + 1} as ${LEVELS[level].name}`"
          @click="decide($event, id, level)"
        >
          <LevelName :level :size="8" />&nbsp;<span class="muted"
            >{{ Math.floor(100 * share) }}%</span
          >
        </NButton>
      </div>
    </template>
  </PanelBox>
</template>

<style scoped>
.doubt {
  display: grid;
  grid-template-columns: 44px 1fr 1fr;
  align-items: center;
  gap: 6px;
}
.doubt .entry {
  padding: 2px 4px;
  color: var(--accent);
  text-decoration: underline;
}
</style>
