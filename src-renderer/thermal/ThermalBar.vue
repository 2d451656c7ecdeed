<script setup lang="ts">
import { NButton, NCheckbox, NRadioButton, NRadioGroup } from 'naive-ui'
import { THERMAL_PALETTES, type ThermalPalette } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import NumberField from '../components/NumberField.vue'
import { capitalised } from '../wording.ts'
import { useThermal } from './use-thermal.ts'

const thermal = useThermal()

const PALETTES = Object.keys(THERMAL_PALETTES).map(
  (name) => [name as ThermalPalette, capitalised(name)] as const,
)

/** An end that is moved past the other takes it along. */
const setCold = (coldC: number) =>
  (thermal.heldSpan = [coldC, Math.max(coldC + 1, thermal.span[1])])
const setHot = (hotC: number) => (thermal.heldSpan = [Math.min(hotC - 1, thermal.span[0]), hotC])

function compare(wanted: boolean) {
  const baselineId = thermal.frame?.rise?.baseline?.frameId
  thermal.otherId = wanted ? (baselineId ?? thermal.timeline!.ids[0]) : undefined
}
</script>

<template>
  <div class="fields bar">
    <ChoiceField
      v-if="thermal.timeline!.cameras.length > 1"
      :model-value="thermal.timeline!.camera!"
      label="Camera"
      :choices="thermal.timeline!.cameras.map((name) => [name, name] as const)"
      @update:model-value="thermal.camera = $event"
    />
    <template v-if="thermal.radiometric">
      <ChoiceField v-model="thermal.palette" label="Palette" :choices="PALETTES" />
      <NumberField
        :model-value="thermal.span[0]"
        class="end"
        label="Span from"
        unit="°C"
        @commit="setCold"
      />
      <NumberField
        :model-value="thermal.span[1]"
        class="end"
        label="Span to"
        unit="°C"
        @commit="setHot"
      />
      <NCheckbox
        class="tick"
        :checked="thermal.heldSpan === null"
        @update:checked="thermal.heldSpan = $event ? null : thermal.span"
        >Automatic span</NCheckbox
      >
    </template>
    <NRadioGroup
      v-model:value="thermal.tool"
      class="pushed"
      name="tool"
      size="small"
      aria-label="Tool"
    >
      <NRadioButton value="spot" :disabled="!thermal.radiometric">Spot</NRadioButton>
      <NRadioButton value="line" :disabled="!thermal.radiometric">Line</NRadioButton>
      <NRadioButton value="box">Box</NRadioButton>
      <NRadioButton value="boxes">Correct the detector</NRadioButton>
    </NRadioGroup>
    <NButton
      size="small"
      :disabled="thermal.timeline!.ids.length < 2"
      @click="compare(!thermal.otherId)"
      >{{ thermal.otherId ? 'Show one frame' : 'Compare two dates' }}</NButton
    >
  </div>
</template>

<style scoped>
.bar {
  align-items: end;
}
.end {
  width: 84px;
}
.tick {
  margin-bottom: 4px;
}
</style>
