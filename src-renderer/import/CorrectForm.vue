<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, reactive, ref } from 'vue'
import { spanText, UNITS, type Unit } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Result } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import ChoiceField from '../components/ChoiceField.vue'
import DateField from '../components/DateField.vue'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { shortMoment } from '../wording.ts'

const { scope, stated } = defineProps<{
  scope: { importId: number; file?: string }
  stated: Result<typeof api.imports.describe>
}>()
const emit = defineEmits<{ close: [corrected: boolean] }>()
const [jobs, plant] = [useJobs(), usePlant()]

const UNIT_CHOICES = (Object.keys(UNITS) as Unit[]).map((unit) => [unit, unit] as const)

const rows = reactive(
  stated.channels.map((was) => ({
    was,
    name: was.sensor,
    unit: was.unit,
    rateHz: null as number | null,
  })),
)
const rpm = ref<number | null>(null)
const startTime = ref<number | null>(null)
const intervalSeconds = ref<number | null>(null)
const swapsDayAndMonth = ref(false)
const busy = ref(false)

const isDated = stated.firstTime !== null && !stated.isSpaced
const isOneFile = scope.file !== undefined || stated.files.length === 1

/** Null while nothing is changed, or a field cannot be read. */
const request = computed(() => {
  const channels = rows
    .filter(
      ({ was, name, unit, rateHz }) => name !== was.sensor || unit !== was.unit || rateHz !== null,
    )
    .map(({ was, name, unit, rateHz }) => ({
      sensor: was.sensor,
      givenIn: was.unit ?? undefined,
      name,
      unit: unit ?? undefined,
      rateHz: rateHz ?? undefined,
    }))
  const numbers = [rpm.value, startTime.value, intervalSeconds.value]
  if ([...numbers, ...rows.map(({ rateHz }) => rateHz)].includes(NaN)) return null
  if (channels.length === 0 && !swapsDayAndMonth.value && numbers.every((one) => one === null))
    return null
  return {
    ...scope,
    channels,
    rpm: rpm.value ?? undefined,
    startTime: startTime.value ?? undefined,
    intervalSeconds: intervalSeconds.value ?? undefined,
    swapsDayAndMonth: swapsDayAndMonth.value,
  }
})
const effects = useLatest(() => request.value, api.imports.describeCorrection)

async function correct() {
  if (!effects.current || busy.value) return
  busy.value = true
  const done = await jobs.run(() => api.imports.correct(request.value!))
  if (done) await plant.reassess(done.assetId)
  busy.value = false
  if (done) emit('close', true)
}
</script>

<template>
  <form class="stack" @submit.prevent="correct">
    <div class="channels">
      <table>
        <thead>
          <tr>
            <th>Stored as</th>
            <th>Is really the sensor</th>
            <th>Its numbers are in</th>
            <th>Sample rate</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(row, at) in rows" :key="at">
            <th class="clipped" :title="row.was.sensor">{{ row.was.sensor }}</th>
            <td>
              <TextField v-model="row.name" :label="`Sensor name of ${row.was.sensor}`" bare />
            </td>
            <td>
              <ChoiceField
                v-if="row.was.unit"
                v-model="row.unit"
                :label="`Unit of ${row.was.sensor}`"
                bare
                :choices="UNIT_CHOICES"
              />
            </td>
            <td>
              <NumberField
                v-if="row.was.ratesHz.length > 0"
                v-model="row.rateHz"
                :label="`Sample rate of ${row.was.sensor}`"
                bare
                unit="Hz"
                :placeholder="`Now ${spanText(row.was.ratesHz)}`"
              />
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <div class="fields">
      <NumberField
        v-model="rpm"
        class="third"
        label="Shaft speed"
        unit="rpm"
        :placeholder="
          stated.speeds.length > 0 ? `Now ${spanText(stated.speeds)}` : 'Now the asset’s'
        "
      />
      <DateField
        v-model="startTime"
        class="third"
        :label="isOneFile ? 'Began at' : 'The first began at'"
        :hint="isDated ? `Now ${shortMoment(stated.firstTime!)}` : 'Now undated'"
      />
      <NumberField
        v-if="!stated.isLog && !isOneFile"
        v-model="intervalSeconds"
        class="third"
        label="Time between files"
        unit="s"
        placeholder="As now"
      />
    </div>
    <NCheckbox v-if="isDated" v-model:checked="swapsDayAndMonth"
      >Day and month were read the wrong way round</NCheckbox
    >
    <div class="effects" role="status">
      <p v-if="effects.failure" class="caution">
        {{ effects.failure.reason }} {{ effects.failure.remedy }}
      </p>
      <ul v-else-if="effects.current">
        <li v-for="sentence in effects.current.sentences" :key="sentence">{{ sentence }}</li>
      </ul>
      <p v-else-if="!request" class="muted">
        Change what was wrong. The rest stays, and so do your labels.
      </p>
    </div>
    <div class="row">
      <NButton class="pushed" :disabled="busy" @click="emit('close', false)">Cancel</NButton>
      <NButton type="primary" attr-type="submit" :disabled="!effects.current" :loading="busy"
        >Correct the import</NButton
      >
    </div>
  </form>
</template>

<style scoped>
.channels {
  max-height: 34vh;
  overflow-y: auto;
}
table {
  table-layout: fixed;
}
td {
  padding-block: 4px;
  vertical-align: top;
}
.third {
  width: 215px;
}
.effects {
  min-height: 3em;
  overflow-wrap: anywhere;
}
ul {
  padding-left: 18px;
  list-style: disc;
}
</style>
