<script setup lang="ts">
import { computed } from 'vue'
import { QUANTITIES, UNIT_SYSTEMS, type UnitSystem } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import { capitalised } from '../wording.ts'
import type { SensorRecord } from './types.ts'
import { useChoices } from './use-choices.ts'

/** `raw` plots are always of the signal as it was recorded. */
defineProps<{ record: SensorRecord; raw?: boolean }>()
const choices = useChoices()
const display = computed(() => choices.display)

const UNIT_CHOICES = Object.entries(UNIT_SYSTEMS).map(
  ([system, units]) => [system as UnitSystem | null, units.join(', ')] as const,
)
</script>

<template>
  <template v-if="record.quantity">
    <ChoiceField
      :model-value="raw ? record.quantity : (display.quantity ?? record.quantity)"
      label="Quantity"
      :choices="QUANTITIES.map((quantity) => [quantity, capitalised(quantity)])"
      :disabled="raw"
      @update:model-value="display.quantity = $event"
    />
    <ChoiceField v-model="display.units" label="Units" :choices="UNIT_CHOICES" />
  </template>
  <ChoiceField
    v-else-if="record.unit === 'Pa' && !raw"
    v-model="display.aWeighted"
    label="Weighting"
    :choices="[
      [false, 'None (Z)'],
      [true, 'A'],
    ]"
  />
</template>
