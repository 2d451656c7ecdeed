<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { FAULT_TITLES, ZONE_LEVELS, type Finding } from '../../src-main/api/constants.ts'
import PanelBox from '../components/PanelBox.vue'
import type { SensorRecord } from './types.ts'
import { useBench } from './use-bench.ts'

const { record } = defineProps<{ record: SensorRecord }>()
const bench = useBench()

const sensors = computed(() => bench.diagnosis.answer?.sensors ?? [])
const limits = computed(
  () => sensors.value.find(({ sensor }) => sensor === record.sensor)?.limits ?? [],
)

/** Each fault once, surest first, told from the sensor that is marked or else the surest. */
const faults = computed(() => {
  const all = sensors.value
    .flatMap(({ sensor, findings }) => findings.map((finding) => ({ sensor, finding })))
    .sort((a, b) => b.finding.confidence - a.finding.confidence)
  return [...Map.groupBy(all, ({ finding }) => finding.fault).values()].map((seen) => {
    const told = seen.find(({ finding }) => finding === bench.marked?.finding) ?? seen[0]
    return { ...told, others: seen.filter((other) => other !== told) }
  })
})

const sureness = ({ confidence }: Finding) => `${Math.round(100 * confidence)}%`
</script>

<template>
  <PanelBox class="findings" title="Findings">
    <p v-if="bench.diagnosis.pending" class="muted">Looking for faults…</p>
    <p v-else-if="bench.diagnosis.failure" role="alert">
      {{ bench.diagnosis.failure.reason }}
      <NButton size="tiny" @click="bench.diagnosis.ask">Try again</NButton>
    </p>
    <div v-else class="list stack">
      <article v-for="{ sensor, finding, others } in faults" :key="finding.fault">
        <button
          class="entry"
          title="Show the evidence on the spectrum"
          :aria-current="finding === bench.marked?.finding"
          @click="bench.showEvidence(sensor, finding)"
        >
          <strong>{{ FAULT_TITLES[finding.fault] }}</strong>
          <span class="small muted">{{ sureness(finding) }} confidence · {{ sensor }}</span>
          <span class="small">{{ finding.evidence.summary }}</span>
          <span class="small action">{{ finding.action }}</span>
        </button>
        <p v-if="others.length > 0" class="others row small muted">
          Also at
          <NButton
            v-for="other in others"
            :key="other.sensor"
            size="tiny"
            text
            type="primary"
            @click="bench.showEvidence(other.sensor, other.finding)"
            >{{ other.sensor }} ({{ sureness(other.finding) }})</NButton
          >
        </p>
      </article>
      <p v-if="faults.length === 0">
        No fault can be named from this measurement. That alone does not show the machine to be
        healthy.
      </p>
      <p
        v-else-if="record.severity?.zone && !ZONE_LEVELS[record.severity.zone]"
        class="small muted"
      >
        A low ISO zone does not rule a finding out: early damage hardly moves the velocity.
      </p>
      <div v-if="limits.length > 0">
        <h3>Limits at {{ record.sensor }}</h3>
        <p v-for="limit in limits" :key="limit" class="limit small muted">{{ limit }}</p>
      </div>
    </div>
  </PanelBox>
</template>

<style scoped>
.findings {
  min-height: 150px;
}
.list {
  margin-inline: -8px;
  padding-inline: 8px;
  overflow-y: auto;
}
article {
  margin-inline: -8px;
}
.entry {
  display: grid;
  gap: 2px;
}
.entry strong {
  color: var(--accent);
}
.action {
  font-weight: 600;
}
.others {
  gap: 2px 8px;
  padding: 2px 8px 0;
}
.limit {
  margin-top: 4px;
}
</style>
