<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { computed, ref, watchEffect } from 'vue'
import { TEMPERATURE_UNITS } from '../../src-main/api/constants.ts'
import { withoutFlags } from '../api/client.ts'
import ChoiceField from '../components/ChoiceField.vue'
import NumberField from '../components/NumberField.vue'
import TextField from '../components/TextField.vue'
import { fileName, shortMoment } from '../wording.ts'
import type { PictureForm } from './use-picture-form.ts'

/** `optional`: there are recordings too, beside which a picture may be a mere photograph. */
defineProps<{ optional: boolean }>()
const form = defineModel<PictureForm>({ required: true })

const UNIT_CHOICES = [
  [null, 'As the file says'] as const,
  ...TEMPERATURE_UNITS.map((unit) => [unit, unit] as const),
]

const seen = computed(() => form.value.seen!)
const facts = computed(() => {
  const { format, width, height, time, isSequence } = seen.value.frame!
  const parts = [
    format,
    `${width} × ${height} pixels`,
    time === null ? 'undated' : shortMoment(time),
  ]
  return `${parts.join(', ')}.${isSequence ? ' A sequence: each frame becomes a measurement.' : ''}`
})
const temperatures = computed(() => {
  const { minC, maxC, meanC } = seen.value.frame!
  if (meanC === null) return 'A picture in colours, which holds no temperatures.'
  return `From ${minC!.toFixed(1)} °C to ${maxC!.toFixed(1)} °C; mean ${meanC.toFixed(1)} °C.`
})

/** Most cameras' files need no scale. Once shown, the fields stay. */
const asksScale = ref(false)
watchEffect(
  () =>
    (asksScale.value ||= Boolean(
      seen.value.problem || form.value.kelvinPerCount || form.value.unit,
    )),
)
</script>

<template>
  <div class="picture">
    <img
      v-if="seen.frame"
      :src="seen.frame.thumbnail"
      :alt="`Thumbnail of ${fileName(seen.file)}`"
    />
    <div class="stack">
      <p>
        <strong>{{ fileName(seen.file) }}</strong>
        <span v-if="seen.frame" class="muted">&ensp;{{ facts }}<br />{{ temperatures }}</span>
      </p>
      <p v-if="seen.problem" class="caution">{{ withoutFlags(seen.problem) }}</p>
      <div class="fields">
        <NCheckbox v-if="optional" v-model:checked="form.used" class="tick"
          >Read the pictures too</NCheckbox
        >
        <template v-if="form.used">
          <TextField v-model="form.sensor" class="field" label="Sensor name of the camera" />
          <template v-if="asksScale">
            <NumberField
              v-model="form.kelvinPerCount"
              class="field"
              label="Scale of a 16-bit picture"
              unit="K per count"
            />
            <ChoiceField
              v-model="form.unit"
              class="field"
              label="Unit of a grid of temperatures"
              :choices="UNIT_CHOICES"
            />
          </template>
          <NButton v-else class="tick" size="tiny" @click="asksScale = true"
            >State a scale or unit…</NButton
          >
        </template>
      </div>
    </div>
  </div>
</template>

<style scoped>
.picture {
  display: flex;
  gap: 14px;
  padding-block: 8px;
  border-block: 1px solid var(--line);
}
img {
  align-self: start;
  max-width: 200px;
  height: 108px;
  border-radius: 4px;
  object-fit: contain;
}
.stack {
  gap: 6px;
}
.field {
  width: 200px;
}
.tick {
  align-self: end;
  margin-bottom: 3px;
}
</style>
