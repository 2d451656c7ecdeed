<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive, ref, shallowRef, watch } from 'vue'
import { figure, unitFactor, UNITS, type Input } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import ChoiceField from '../components/ChoiceField.vue'
import FormDialog from '../components/FormDialog.vue'
import WaitingNote from '../components/WaitingNote.vue'
import { useLive } from './use-live.ts'
import { copyOf } from './wording.ts'

const live = useLive()
const sources = copyOf(live.setUp.sources)
const channels = sources.flatMap((source) => ('channels' in source ? [...source.channels] : []))
const calibrators = useLatest(
  () => true,
  () => api.monitoring.calibrators(),
)
const form = reactive({ sensor: channels[0].sensor, title: '' })
const listening = ref(false)
const result = shallowRef<Awaited<ReturnType<typeof api.monitoring.checkCalibration>> | null>(null)

const channel = computed(() => channels.find(({ sensor }) => sensor === form.sensor)!)
const suitable = computed(() =>
  (calibrators.answer ?? []).filter(({ unit }) => UNITS[unit].kind === channel.value.kind),
)
const calibrator = computed(() => suitable.value.find(({ title }) => title === form.title))
/** A channel that is in volts, or in no unit yet, takes the calibrator's. */
const unit = computed((): Input['unit'] => {
  const stated = calibrator.value!.unit
  return unitFactor(stated, channel.value.unit) === null ? stated : channel.value.unit
})
watch(form, () => (result.value = null))

async function check() {
  const { hz, rms, unit: stated } = calibrator.value!
  const tone = { hz, rms: rms * unitFactor(stated, unit.value)! }
  listening.value = true
  result.value = null
  await live.act(async () => {
    const { assetId } = live
    result.value = await api.monitoring.checkCalibration({ assetId, sensor: form.sensor, ...tone })
  })
  listening.value = false
}

function submit() {
  const corrected = copyOf(sources)
  for (const one of corrected.flatMap((source) =>
    'channels' in source ? [...source.channels] : [],
  )) {
    if (one.sensor !== form.sensor) continue
    one.unit = unit.value
    if ('fullScale' in one) one.fullScale *= result.value!.correction
    else one.millivoltsPerUnit /= result.value!.correction
  }
  return live.save({ sources: corrected })
}
</script>

<template>
  <FormDialog
    title="Check against a calibrator"
    confirm="Correct the sensitivity"
    :submit
    :disabled="!result"
  >
    <p class="muted">
      Seat the sensor on the calibrator, switch that on, and check. Nothing is stored.
    </p>
    <WaitingNote v-if="calibrators.failure" :of="calibrators" />
    <div class="halves">
      <ChoiceField
        v-model="form.sensor"
        label="Sensor"
        :choices="channels.map(({ sensor }) => [sensor, sensor] as const)"
      />
      <ChoiceField
        v-model="form.title"
        label="Calibrator"
        :choices="suitable.map(({ title }) => [title, title] as const)"
      />
    </div>
    <div class="row">
      <NButton size="small" :disabled="!calibrator" :loading="listening" @click="check"
        >Check</NButton
      >
      <p v-if="result && unit !== channel.unit" role="status">
        The tone is clean. Correct the sensitivity, and the sensor reads in {{ unit }}.
      </p>
      <p v-else-if="result" role="status" :class="{ caution: !result.passed }">
        It reads {{ figure(result.rms, 4) }} {{ unit }} RMS,
        {{ Math.abs(result.errorDb).toFixed(2) }} dB {{ result.errorDb < 0 ? 'low' : 'high' }}:
        {{
          result.passed ? 'within tolerance.' : 'out of tolerance. Check the system’s input gain.'
        }}
      </p>
    </div>
  </FormDialog>
</template>
