<script setup lang="ts">
import { computed, useTemplateRef, watchPostEffect } from 'vue'
import { fullSpan, paintThermogram } from '../../src-main/api/constants.ts'
import type { SpanC, ThermalPalette, Thermogram } from '../../src-main/api/constants.ts'
import ColourScale from './ColourScale.vue'

/** It fills the height that its parent gives it. The slot lies exactly over the picture. */
const {
  picture,
  palette = 'iron',
  span,
} = defineProps<{ picture: Thermogram; palette?: ThermalPalette; span?: SpanC; label: string }>()

const canvas = useTemplateRef('canvas')
const spanC = computed(() => span ?? fullSpan(picture))

watchPostEffect(() => {
  const image = new ImageData(paintThermogram(picture, palette, spanC.value), picture.width)
  canvas.value?.getContext('2d')!.putImageData(image, 0, 0)
})
</script>

<template>
  <div class="room">
    <div class="fitted" :style="{ '--shape': picture.width / picture.height }">
      <div class="picture">
        <canvas
          ref="canvas"
          :width="picture.width"
          :height="picture.height"
          role="img"
          :aria-label="label"
        />
        <slot />
      </div>
      <ColourScale v-if="'celsius' in picture" :palette :span="spanC" />
    </div>
  </div>
</template>

<style scoped>
.room {
  display: grid;
  place-items: center;
  container-type: size;
}
.fitted {
  display: flex;
  gap: 8px;
}
.picture {
  position: relative;
  /* The scale beside it takes 76 px. */
  width: min(100cqw - 76px, 100cqh * var(--shape));
  aspect-ratio: var(--shape);
}
canvas {
  position: absolute;
  width: 100%;
  height: 100%;
  border-radius: 3px;
  background: var(--edge);
}
</style>
