<script setup lang="ts">
import { computed } from 'vue'
import { figure } from '../../../src-main/api/constants.ts'
import CurvePlot from '../../charts/CurvePlot.vue'
import type { Figure } from '../../charts/curve.ts'
import EmptyNote from '../../components/EmptyNote.vue'
import LevelName from '../../components/LevelName.vue'
import PanelBox from '../../components/PanelBox.vue'
import { shortDay } from '../../wording.ts'
import type { WalkReading } from '../types.ts'

const { reading } = defineProps<{ reading: WalkReading | null; pointId: number | null }>()

const plots = computed(() =>
  reading!.spectra.map(({ name, unit, now, last }): Figure => ({
    curve: now,
    reference: last ?? undefined,
    x: { name: 'Frequency', unit: 'Hz', scale: 1 },
    y: { name, unit, fit: 'from-zero' },
  })),
)
const lastText = computed(() => (reading?.lastTime ? shortDay(reading.lastTime) : 'Last reading'))
</script>

<template>
  <PanelBox title="Reading">
    <template v-if="reading" #header>
      <span v-if="reading.pointId !== pointId" class="muted">Just taken:</span>
      <span class="clipped">{{ reading.asset }} · {{ reading.sensor }}</span>
      <span class="muted">{{ reading.doubt ? 'Not stored yet' : 'Stored' }}</span>
      <LevelName class="pushed level" :level="reading.level" :size="16" />
    </template>
    <EmptyNote v-if="!reading">
      <p>Each reading shows here, beside the last one from the same point.</p>
    </EmptyNote>
    <template v-else>
      <dl>
        <div v-for="{ title, unit, now, last, level } in reading.figures" :key="title">
          <dt class="row small muted">
            {{ title }}<LevelName v-if="level" class="pushed" :level />
          </dt>
          <dd>
            <strong>{{ figure(now) }}</strong> {{ unit }}
          </dd>
          <dd class="small muted">
            {{ last === null ? 'No earlier value' : `Last ${figure(last)} ${unit}` }}
          </dd>
        </div>
      </dl>
      <p v-if="plots.some(({ reference }) => reference)" class="row small muted">
        <span class="line now" />Now <span class="line last" />{{ lastText }}
      </p>
      <CurvePlot
        v-for="plot in plots"
        :key="`${reading.asset} ${reading.sensor} ${plot.y.name}`"
        class="plot"
        :label="`${plot.y.name} spectrum`"
        :figure="plot"
      />
    </template>
  </PanelBox>
</template>

<style scoped>
.level {
  font-size: 17px;
  font-weight: 600;
}
dl {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 8px;
}
dl > div {
  padding: 6px 10px;
  border-radius: 6px;
  background: var(--raised);
}
strong {
  font-size: 22px;
  line-height: 1.25;
}
.plot {
  flex: 1 1 0;
  min-height: 120px;
}
.line {
  width: 18px;
  border-top: 2px solid var(--accent);
}
.last {
  margin-left: 8px;
  border-color: var(--overlay);
}
</style>
