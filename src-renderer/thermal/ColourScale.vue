<script setup lang="ts">
import { computed } from 'vue'
import { degrees, THERMAL_PALETTES } from '../../src-main/api/constants.ts'
import type { SpanC, ThermalPalette } from '../../src-main/api/constants.ts'

const { span } = defineProps<{ palette: ThermalPalette; span: SpanC }>()

const SHARES = [1, 0.75, 0.5, 0.25, 0]
const ticks = computed(() => SHARES.map((share) => span[0] + share * (span[1] - span[0])))
</script>

<template>
  <div class="scale">
    <div
      class="bar"
      :style="{ background: `linear-gradient(0deg, ${THERMAL_PALETTES[palette]})` }"
    />
    <ol class="muted number" aria-label="Temperature scale">
      <li v-for="(tick, at) in ticks" :key="at">{{ degrees(tick) }}</li>
    </ol>
  </div>
</template>

<style scoped>
.scale {
  display: flex;
  gap: 5px;
  width: 68px;
}
.bar {
  flex: 0 0 12px;
  border-radius: 3px;
  outline: 1px solid var(--line);
}
ol {
  display: flex;
  flex-direction: column;
  justify-content: space-between;
  font-size: 11px;
  line-height: 1;
}
</style>
