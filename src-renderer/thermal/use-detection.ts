import { computed, reactive, ref, shallowRef } from 'vue'
import type { Box } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import { useLatest } from '../api/use-latest.ts'
import { useJobs } from '../stores/jobs.ts'
import { useNotices } from '../stores/notices.ts'
import { boxAt, boxOf, isClick, reshaped, type Stroke } from './marks.ts'
import type { ShownFrame } from './use-frame.ts'

/** What the detector finds in the frame on show, and the boxes with which the engineer corrects it. */
export function useDetection(frame: () => ShownFrame | null) {
  const [jobs, notices] = [useJobs(), useNotices()]
  const revision = ref(0)
  const leastScore = ref(0.5)
  /** A box that was only just drawn is not `movable`, so that another can be drawn inside it. */
  const picked = ref<{ frameId: number; index: number; movable: boolean } | null>(null)
  /** Shown before they are stored, so that the next stroke builds on the last. */
  const edited = shallowRef<{ frameId: number; boxes: Box[] | null } | null>(null)
  const training = ref(false)

  const call = useLatest(
    () => frame() && { frameId: frame()!.frameId },
    async ({ frameId }) => ({
      frameId,
      regions: await api.detector.regions({ frameId }),
      boxes: await api.detector.boxes({ frameId }),
      status: await api.detector.status(),
    }),
    () => revision.value,
  )
  const found = computed(() => {
    const { current } = call
    if (!current || current.frameId !== frame()?.frameId) return null
    return edited.value?.frameId === current.frameId ? { ...current, ...edited.value } : current
  })
  const regions = computed(
    () => found.value?.regions.filter(({ score }) => score >= leastScore.value) ?? [],
  )
  /** Until the frame is corrected, these are the detector's. */
  const boxes = computed((): Box[] => found.value?.boxes ?? regions.value)
  const selected = computed(() =>
    picked.value && picked.value.frameId === frame()?.frameId ? picked.value.index : -1,
  )
  const select = (index: number, movable = true) =>
    (picked.value = { frameId: frame()!.frameId, index, movable })

  async function save(changed: Box[] | null) {
    if (!found.value) return
    const { frameId } = found.value
    edited.value = { frameId, boxes: changed }
    const isSaved = await notices.attempt(() =>
      api.detector.setBoxes({ frameId, boxes: changed }).then(() => true),
    )
    if (!isSaved) edited.value = null
    revision.value++
  }

  /** The boxes as a stroke would leave them, and the one that it shapes. */
  function after(stroke: Stroke) {
    const held = boxes.value[selected.value]
    const changed = held && reshaped(held, stroke, frame()!.picture, picked.value!.movable)
    return changed
      ? { boxes: boxes.value.with(selected.value, changed), index: selected.value }
      : { boxes: [...boxes.value, boxOf(stroke)], index: boxes.value.length }
  }

  async function apply(stroke: Stroke) {
    if (isClick(stroke)) return void select(boxAt(boxes.value, stroke.to))
    const shaped = after(stroke)
    if (shaped.index !== selected.value) select(shaped.index, false)
    await save(shaped.boxes)
  }

  async function remove(index: number) {
    if (!boxes.value[index]) return
    select(-1)
    await save(boxes.value.toSpliced(index, 1))
  }

  /** True once the detector has been replaced. */
  async function replace(replacing: () => Promise<object>) {
    training.value = true
    const done = await jobs.run(replacing)
    training.value = false
    revision.value++
    return done !== undefined
  }

  return reactive({
    ...{ call, leastScore, regions, boxes, selected, training },
    ready: computed(() => found.value !== null),
    corrected: computed(() => Boolean(found.value?.boxes)),
    status: computed(() => call.answer?.status ?? null),
    ...{ select, save, after, apply, remove, replace },
  })
}
