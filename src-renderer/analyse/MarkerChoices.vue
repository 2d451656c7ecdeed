<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { Marker } from './types.ts'
import { useChoices } from './use-choices.ts'

const { markers } = defineProps<{ markers: Marker[] }>()
const choices = useChoices()
const families = computed(() => [...new Set(markers.map(({ family }) => family))])

const MEANINGS: Record<Marker['family'], string> = {
  Shaft: 'The sensor’s shaft',
  BPFO: 'Outer race',
  BPFI: 'Inner race',
  BSF: 'Rolling element’s spin; damage shows at twice it',
  FTF: 'Cage',
  'Gear mesh': 'Each pair of gears',
}

const isOn = (family: Marker['family']) => choices.families.includes(family)

function toggle(family: Marker['family']) {
  const others = choices.families.filter((other) => other !== family)
  choices.families = isOn(family) ? others : [...others, family]
}
</script>

<template>
  <div v-if="families.length > 0" class="markers" role="group" aria-label="Markers">
    <span class="small muted">Mark</span>
    <NButton
      v-for="family in families"
      :key="family"
      size="tiny"
      :type="isOn(family) ? 'primary' : 'default'"
      :aria-pressed="isOn(family)"
      :title="MEANINGS[family]"
      @click="toggle(family)"
      >{{ family }}</NButton
    >
  </div>
</template>

<style scoped>
.markers {
  display: flex;
  align-items: center;
  gap: 4px;
}
</style>
