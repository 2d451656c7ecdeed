<script setup lang="ts">
import { computed } from 'vue'
import {
  figure,
  LEVEL_COLOURS,
  unitFactor,
  ZONE_LEVELS,
  type Zone,
} from '../../src-main/api/constants.ts'
import type { SensorRecord } from './types.ts'
import { useChoices } from './use-choices.ts'

const { severity } = defineProps<{ severity: NonNullable<SensorRecord['severity']> }>()
const choices = useChoices()

const MEANINGS: Record<Zone, string> = {
  A: 'the velocity of a new machine',
  B: 'fit for long running',
  C: 'for a limited time',
  D: 'damaging',
}

const unit = computed(() => (choices.display.units === 'imperial' ? 'in/s' : 'mm/s'))
const shown = (mmPerS: number) => figure(mmPerS * unitFactor('mm/s', unit.value)!)
const rangeOf = (at: number) =>
  at < 3 ? `≤ ${shown(severity.zones!.limits[at])}` : `> ${shown(severity.zones!.limits[2])}`
</script>

<template>
  <div class="zone" role="group" aria-label="ISO zone">
    <p v-if="severity.zone">
      <strong>Zone {{ severity.zone }}</strong
      >, {{ MEANINGS[severity.zone] }}
    </p>
    <p v-else class="muted">No ISO zone: {{ severity.obstacle }}.</p>
    <ol v-if="severity.zone" class="small">
      <li
        v-for="(level, zone, at) in ZONE_LEVELS"
        :key="zone"
        :aria-current="zone === severity.zone"
        :style="{ '--colour': LEVEL_COLOURS[level] }"
      >
        {{ zone }} {{ rangeOf(at) }}
      </li>
    </ol>
    <p v-if="severity.velocityMmPerS !== null" class="small">
      <strong>{{ shown(severity.velocityMmPerS) }} {{ unit }} RMS</strong> over
      {{ severity.bandHz.join('–') }} Hz
    </p>
    <p v-if="severity.zone" class="small muted">After {{ severity.zones!.edition }}</p>
  </div>
</template>

<style scoped>
.zone {
  display: grid;
  gap: 2px;
  padding-top: 6px;
  border-top: 1px solid var(--line);
}
ol {
  display: flex;
  gap: 2px;
}
li {
  flex: auto;
  border-top: 3px solid var(--colour);
  color: var(--muted);
  font-size: 11px;
  text-align: center;
  white-space: nowrap;
}
li[aria-current='true'] {
  background: color-mix(in srgb, var(--colour) 30%, transparent);
  color: var(--ink);
  font-weight: 600;
}
</style>
