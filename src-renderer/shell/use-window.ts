import { computed, onScopeDispose, ref, watch, type Ref } from 'vue'

/** Drawn beyond each edge, so that scrolling shows no gap. */
const MARGIN_PX = 200

/** Of a long list of rows with known heights, those that are on show in the scrolling `box`. */
export function useWindow(box: Readonly<Ref<HTMLElement | null>>, heights: Ref<number[]>) {
  const view = ref({ top: 0, height: 0 })
  function measure() {
    if (box.value) view.value = { top: box.value.scrollTop, height: box.value.clientHeight }
  }
  const observer = new ResizeObserver(measure)
  watch(box, (element) => element && observer.observe(element))
  onScopeDispose(() => observer.disconnect())

  /** Where each row starts, and then where the last one ends. */
  const tops = computed(() => {
    let top = 0
    return [0, ...heights.value.map((height) => (top += height))]
  })
  const shown = computed(() => {
    const { top, height } = view.value
    return [...heights.value.keys()].filter(
      (at) => tops.value[at + 1] > top - MARGIN_PX && tops.value[at] < top + height + MARGIN_PX,
    )
  })

  return { tops, shown, measure }
}
