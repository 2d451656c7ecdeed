<script setup lang="ts">
import type { PDFDocumentLoadingTask, PDFPageProxy } from 'unpdf/pdfjs'
import { nextTick, onUnmounted, shallowRef, watch } from 'vue'
import { useNotices } from '../stores/notices.ts'
import { fromBase64 } from '../api/base64.ts'
import PdfPage from './PdfPage.vue'

/** The PDF is in base 64. */
const { pdf } = defineProps<{ pdf: string }>()
const notices = useNotices()
const pages = shallowRef<PDFPageProxy[]>([])
let shown: PDFDocumentLoadingTask | undefined

watch(
  () => pdf,
  (given, _before, onOutdated) => {
    let isOutdated = false
    onOutdated(() => (isOutdated = true))
    return notices.attempt(async () => {
      // This build of pdf.js needs no worker, and so nothing that the page's policy forbids.
      const { getDocument } = await import('unpdf/pdfjs')
      const task = getDocument({ data: fromBase64(given) })
      const opened = await task.promise
      const all = await Promise.all(
        Array.from({ length: opened.numPages }, (_, at) => opened.getPage(at + 1)),
      )
      if (isOutdated) return task.destroy()
      const before = shown
      shown = task
      pages.value = all
      await nextTick()
      await before?.destroy()
    })
  },
  { immediate: true },
)
onUnmounted(() => shown?.destroy())
</script>

<template>
  <div class="pages" role="document" aria-label="Preview" tabindex="0">
    <PdfPage v-for="page in pages" :key="page.pageNumber" :page />
  </div>
</template>

<style scoped>
.pages {
  display: flex;
  flex-direction: column;
  align-items: center;
  gap: 14px;
  height: 100%;
  padding: 14px;
  overflow-y: scroll;
  border-radius: 6px;
  outline-offset: -2px;
  background: var(--rail);
}
</style>
