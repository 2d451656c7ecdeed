<script setup lang="ts">
import { computed, useTemplateRef, watchPostEffect } from 'vue'
import { frameOption, MARGIN } from '../charts/axes.ts'
import ChartCanvas from '../charts/ChartCanvas.vue'
import { useTheme } from '../stores/theme.ts'
import { axesOf, GRADIENT, INPUT_KINDS, pixelsOf } from './input-picture.ts'
import type { InputPicture } from './types.ts'

const { picture, stretch } = defineProps<{
  picture: InputPicture
  stretch: number
  explained: boolean
}>()
const theme = useTheme()

const { top, right, bottom, left } = MARGIN
const canvas = useTemplateRef('canvas')
const kind = computed(() => INPUT_KINDS[picture.kind])

watchPostEffect(() => {
  const { width, height, pixels } = pixelsOf(picture.windows[stretch], kind.value.reach)
  if (!canvas.value) return
  Object.assign(canvas.value, { width, height })
  canvas.value.getContext('2d')!.putImageData(new ImageData(pixels, width), 0, 0)
})
</script>

<template>
  <figure>
    <h3 class="clipped">{{ picture.sensor }}: {{ kind.name }}</h3>
    <div class="plot">
      <ChartCanvas
        :label="`${kind.name} of ${picture.sensor}`"
        :option="frameOption(...axesOf(picture), theme.palette)"
      />
      <div class="cells" :style="{ inset: `${top}px ${right}px ${bottom}px ${left}px` }">
        <canvas ref="canvas" />
      </div>
    </div>
    <figcaption class="small muted">
      <p class="key">
        −{{ kind.reach }}<span :style="{ background: GRADIENT }" />+{{ kind.reach }} {{ kind.unit }}
      </p>
      <p v-if="explained">{{ kind.about }}</p>
    </figcaption>
  </figure>
</template>

<style scoped>
.plot {
  position: relative;
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
}
.cells {
  position: absolute;
}
canvas {
  display: block;
  width: 100%;
  height: 100%;
  image-rendering: pixelated;
}
.key span {
  display: inline-block;
  width: 90px;
  height: 9px;
  margin: 0 5px;
  border-radius: 2px;
}
</style>
