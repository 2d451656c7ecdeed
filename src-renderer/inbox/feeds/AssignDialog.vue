<script setup lang="ts">
import { computed, ref } from 'vue'
import { UNITS } from '../../../src-main/api/constants.ts'
import { api } from '../../api/client.ts'
import ChoiceField from '../../components/ChoiceField.vue'
import FormDialog from '../../components/FormDialog.vue'
import TextField from '../../components/TextField.vue'
import { usePlant } from '../../stores/plant.ts'
import type { UnstoredTopic } from './types.ts'

const { asked, attempt } = defineProps<{
  asked: UnstoredTopic
  attempt: (work: () => Promise<unknown>) => Promise<boolean>
}>()
const plant = usePlant()
const name = ref(asked.need === 'sensor' ? asked.word : '')
const unit = ref<keyof typeof UNITS | null>(null)

const units = (Object.keys(UNITS) as (keyof typeof UNITS)[]).filter((one) => UNITS[one].kind)
const unitChoices = [[null, 'Choose…'] as const, ...units.map((one) => [one, one] as const)]
const suggestions = computed(() => {
  const assets = (plant.assets ?? []).filter(({ simulated }) => !simulated)
  const own = assets.find((one) => one.name === asked.asset)
  return (asked.need === 'asset' ? assets : (own?.verdict.sensors ?? [])).map((one) => one.name)
})

const submit = () =>
  attempt(() =>
    api.feeds.assignTopic({ topic: asked.topic, [asked.need!]: unit.value ?? name.value }),
  )
</script>

<template>
  <FormDialog :title="asked.topic" confirm="Assign" :submit :disabled="!name && !unit">
    <p>{{ asked.reason }}</p>
    <ChoiceField
      v-if="asked.need === 'unit'"
      v-model="unit"
      :label="`Unit of every “${asked.word}” that states none, on any asset`"
      :choices="unitChoices"
    />
    <TextField
      v-else
      v-model="name"
      :label="`The ${asked.need} that “${asked.word}” stands for`"
      :hint="asked.need === 'sensor' ? 'A new name adds a sensor.' : 'Its name or tag.'"
      list="topic-suggestions"
    />
    <datalist id="topic-suggestions">
      <option v-for="one in suggestions" :key="one" :value="one" />
    </datalist>
    <p class="small muted">It holds from the next message on. Earlier ones were not kept.</p>
  </FormDialog>
</template>
