<script setup lang="ts">
import { computed } from 'vue'
import { WINDOWS, type WindowName } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import { needsScaling, SCALING_CHOICES } from './channel-rows.ts'
import type { SourceForm } from './use-source-form.ts'

const form = defineModel<SourceForm>({ required: true })

const WINDOW_CHOICES = (Object.keys(WINDOWS) as WindowName[]).map(
  (name) => [name, WINDOWS[name].title] as const,
)

const spectrum = computed(() => form.value.preview!.files[0].spectrum!)
</script>

<template>
  <ChoiceField
    v-if="needsScaling(form.rows)"
    v-model="form.scaling"
    class="choice"
    label="The amplitudes are"
    hint="The file does not say. See the instrument’s settings."
    :choices="SCALING_CHOICES"
  />
  <ChoiceField
    v-if="!spectrum.window"
    v-model="form.window"
    class="choice"
    label="Window"
    :hint="
      spectrum.statedWindow
        ? `Choose the nearest to “${spectrum.statedWindow}”.`
        : 'The file does not say. Most instruments use Hann.'
    "
    :choices="spectrum.statedWindow ? WINDOW_CHOICES : [[null, 'Not known'], ...WINDOW_CHOICES]"
  />
</template>

<style scoped>
.choice {
  width: 230px;
}
</style>
