<script setup lang="ts">
import { computed } from 'vue'
import { degrees } from '../../src-main/api/constants.ts'
import FrameCanvas from '../thermal/FrameCanvas.vue'
import FrameShape from '../thermal/FrameShape.vue'
import { unpackThermogram } from '../thermal/unpack.ts'
import type { SeenFrame } from './types.ts'

const { frame } = defineProps<{ frame: SeenFrame }>()
const picture = computed(() => unpackThermogram(frame.picture))
</script>

<template>
  <figure>
    <h3 class="clipped">{{ frame.sensor }}: regions</h3>
    <FrameCanvas :picture :label="`Regions of ${frame.sensor}`">
      <FrameShape
        v-for="(region, at) in frame.regions"
        :key="at"
        :box="region"
        :size="picture"
        look="detected"
        :label="`${at + 1}`"
      />
    </FrameCanvas>
    <figcaption class="small muted">
      <p v-for="({ score, maxC }, at) in frame.regions" :key="at">
        Region {{ at + 1 }}: {{ Math.round(100 * score) }}% sure<template v-if="maxC !== null"
          >, up to {{ degrees(maxC) }}</template
        >
      </p>
      {{
        frame.regions.length > 0
          ? 'Found by the detector that this model keeps.'
          : 'The model’s detector found no region, so it reads the frame as a whole.'
      }}
    </figcaption>
  </figure>
</template>
