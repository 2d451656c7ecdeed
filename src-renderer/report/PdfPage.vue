<script setup lang="ts">
import type { PDFPageProxy, RenderTask } from 'unpdf/pdfjs'
import { onMounted, onUnmounted, ref, useTemplateRef, watch } from 'vue'

const { page } = defineProps<{ page: PDFPageProxy }>()
const sheet = useTemplateRef('sheet')
const canvas = useTemplateRef('canvas')
const isInView = ref(false)
/** For screen readers, to which a canvas says nothing. */
const words = ref('')

const observer = new IntersectionObserver((entries) => {
  isInView.value = entries.at(-1)!.isIntersecting
})
onMounted(() => observer.observe(sheet.value!))
onUnmounted(() => observer.disconnect())

// Only pages in view are drawn, since a plant's report may have dozens.
watch([() => page, isInView], async (_now, _before, onOutdated) => {
  if (!isInView.value) return
  const pixels = sheet.value!.clientWidth * Math.max(1.5, devicePixelRatio)
  const viewport = page.getViewport({ scale: pixels / page.view[2] })
  // Drawn aside, so that the old page stays until the new one is whole.
  const drawn = document.createElement('canvas')
  Object.assign(drawn, { width: viewport.width, height: viewport.height })
  const task: RenderTask = page.render({ canvas: drawn, viewport })
  let isOutdated = false
  onOutdated(() => {
    isOutdated = true
    task.cancel()
  })
  try {
    const [{ items }] = await Promise.all([page.getTextContent(), task.promise])
    if (isOutdated) return
    Object.assign(canvas.value!, { width: drawn.width, height: drawn.height })
    canvas.value!.getContext('2d')!.drawImage(drawn, 0, 0)
    words.value = items.map((item) => ('str' in item ? item.str : '')).join(' ')
  } catch (error) {
    if (!isOutdated) throw error
  }
})
</script>

<template>
  <section
    ref="sheet"
    :aria-label="`Page ${page.pageNumber}`"
    :style="{ aspectRatio: `${page.view[2]} / ${page.view[3]}` }"
  >
    <canvas ref="canvas" aria-hidden="true" />
    <p class="unseen">{{ words }}</p>
  </section>
</template>

<style scoped>
section {
  position: relative;
  flex: none;
  width: min(100%, 860px);
  background: white;
  box-shadow: 0 1px 6px rgb(0 0 0 / 35%);
}
canvas {
  position: absolute;
  width: 100%;
  height: 100%;
}
</style>
