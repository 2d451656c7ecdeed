<script setup lang="ts">
import EmptyNote from '../components/EmptyNote.vue'
import PartChoice from './PartChoice.vue'
import SpectrumPane from './SpectrumPane.vue'
import type { SensorRecord } from './types.ts'
import { PANES, useChoices } from './use-choices.ts'
import WaterfallPane from './WaterfallPane.vue'
import WaveformPane from './WaveformPane.vue'
import WaveletPane from './WaveletPane.vue'

defineProps<{ record: SensorRecord }>()
const choices = useChoices()
</script>

<template>
  <section aria-label="Plots">
    <header class="row">
      <button
        v-for="(title, pane) in PANES"
        :key="pane"
        class="entry"
        :aria-current="pane === choices.pane"
        @click="choices.pane = pane"
      >
        {{ title }}
      </button>
      <span class="pushed" />
      <PartChoice />
      <slot />
    </header>
    <p v-for="caution in record.cautions" :key="caution" class="small caution" role="note">
      {{ caution }}
    </p>
    <WaterfallPane v-if="choices.pane === 'waterfall'" :record />
    <EmptyNote v-else-if="!record.kept">Choose a later measurement to see its plots.</EmptyNote>
    <EmptyNote v-else-if="record.holds === 'spectrum' && choices.pane !== 'spectrum'">
      The instrument gave a spectrum only. This plot needs the waveform.
    </EmptyNote>
    <WaveformPane v-else-if="choices.pane === 'waveform'" :record />
    <WaveletPane v-else-if="choices.pane === 'wavelet'" :record />
    <SpectrumPane v-else :key="choices.pane" :record :kind="choices.pane" />
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex-direction: column;
  gap: 4px;
  padding: 8px 14px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--panel);
  overflow-y: auto;
}
header {
  gap: 4px;
}
.entry {
  width: auto;
  padding: 4px 10px;
  font-weight: 550;
}
.pane {
  display: grid;
  flex: 1 0 0;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  min-height: 0;
}
</style>
