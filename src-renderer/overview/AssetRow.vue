<script setup lang="ts">
import { computed } from 'vue'
import {
  ageText,
  areaPath,
  forecastText,
  isOfSimulatedPlant,
  LEVEL_COLOURS,
  SENSOR_PROBLEMS,
} from '../../src-main/api/constants.ts'
import type { ListedAsset } from '../api/types.ts'
import { blindSpots, failedSensors } from '../asset/blind-spots.ts'
import DueDate from '../asset/DueDate.vue'
import VerdictLevel from '../asset/VerdictLevel.vue'
import SimulatedTag from '../components/SimulatedTag.vue'
import { link } from '../shell/route.ts'
import { capitalised, counted, shortDay } from '../wording.ts'
import SmallTrend from './SmallTrend.vue'

const { asset } = defineProps<{ asset: ListedAsset }>()
const verdict = computed(() => asset.verdict)
/** The row has its own mark for what is simulated. */
const area = computed(() =>
  areaPath(asset.area)
    .slice(isOfSimulatedPlant(asset) ? 1 : 0)
    .join(' / '),
)
const finding = computed(() => {
  const { overrule, cause, condition, level, reasons } = verdict.value
  const unraised = [condition, level === 0 ? !condition && 'Nothing found' : reasons[0]]
  return overrule ? overrule.note : (cause ?? unraised.filter(Boolean).join('. '))
})
/** Where the level is normal or unknown, the failed sensors are the cause already. */
const failures = computed(() => {
  const failed = verdict.value.level ? failedSensors(asset) : []
  return failed.map(({ name, problem }) => `“${name}” ${SENSOR_PROBLEMS[problem!]}.`).join(' ')
})
const colour = computed(() =>
  verdict.value.level ? LEVEL_COLOURS[verdict.value.level] : undefined,
)
</script>

<template>
  <div class="asset" role="row" :style="{ borderLeftColor: colour }">
    <div role="cell">
      <strong><VerdictLevel :verdict :size="11" /></strong>
      <p v-if="asset.simulated"><SimulatedTag class="simulated" /></p>
      <p v-for="spot in blindSpots(asset)" :key="spot" class="spot small caution">{{ spot }}</p>
    </div>
    <div role="cell">
      <p class="line">
        <a class="name clipped" :href="link('status', asset.id)" :title="asset.name">{{
          asset.name
        }}</a>
        <span v-if="area" class="area small muted clipped" :title="area">{{ area }}</span>
      </p>
      <p class="line small">
        <span class="clipped" :class="{ muted: !verdict.cause }" :title="finding">{{
          finding
        }}</span>
        <span v-if="verdict.disagreement" class="caution" :title="verdict.disagreement"
          >Sources disagree</span
        >
        <span
          v-if="verdict.cautions.length > 0"
          class="caution"
          :title="verdict.cautions.join('\n')"
          >{{ counted(verdict.cautions.length, 'caution') }}</span
        >
      </p>
      <p v-if="failures" class="small caution clipped" :title="failures">{{ failures }}</p>
      <p v-if="asset.sourceTrouble" class="small caution clipped" :title="asset.sourceTrouble">
        {{ asset.sourceTrouble }}
      </p>
    </div>
    <div role="cell" class="small">
      <p class="clipped" :title="asset.tag ?? ''">{{ asset.tag }}</p>
      <p v-if="asset.criticality" :class="asset.criticality === 'high' ? 'critical' : 'muted'">
        {{ capitalised(asset.criticality) }}
      </p>
    </div>
    <div role="cell">
      <p class="action" :title="verdict.action ?? ''">
        <DueDate :verdict>{{
          verdict.level || verdict.cause || verdict.isInDoubt ? verdict.action : ''
        }}</DueDate>
      </p>
      <p v-if="asset.forecast" class="small muted" :title="asset.forecast.basis">
        {{ forecastText(asset.forecast, shortDay) }}
      </p>
    </div>
    <div role="cell"><SmallTrend v-if="asset.trend" :trend="asset.trend" :colour /></div>
    <div role="cell">
      <a
        v-if="asset.alarms.worst"
        class="caution"
        :href="link('status', asset.id)"
        :title="`When raised: ${asset.alarms.worst}`"
        >{{ asset.alarms.open }} open</a
      >
    </div>
    <div role="cell">
      <p>{{ asset.revision === null ? '' : ageText(asset) }}</p>
      <p v-if="asset.round.due" class="small caution">Due to be measured</p>
      <p v-else-if="verdict.stopped" class="small muted">Stopped</p>
      <p v-else-if="asset.round.dueAt && asset.round.dueAt > Date.now()" class="small muted">
        Next by {{ shortDay(asset.round.dueAt) }}
      </p>
    </div>
  </div>
</template>

<style scoped>
.asset {
  display: grid;
  grid-template-columns: var(--columns);
  align-items: center;
  gap: 10px;
  min-height: 50px;
  padding: 5px 14px 5px 10px;
  border-top: 1px solid var(--line);
  border-left: 4px solid transparent;
}
.asset:hover {
  background: color-mix(in srgb, var(--ink) 4%, transparent);
}
.line {
  display: flex;
  align-items: center;
  gap: 8px;
  white-space: nowrap;
}
.line.small {
  flex-wrap: wrap;
  row-gap: 0;
}
.action {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
.spot {
  white-space: nowrap;
}
.simulated {
  padding: 0 6px;
}
.critical {
  font-weight: 600;
}
.area {
  flex-shrink: 1000;
  min-width: 48px;
  max-width: 180px;
  padding: 0 6px;
  border-radius: 4px;
  background: var(--raised);
}
.name {
  font-size: 13.5px;
  font-weight: 600;
  text-decoration: none;
}
.name:hover {
  text-decoration: underline;
}
</style>
