import { computed, inject, provide, reactive, ref, shallowRef, watch, type InjectionKey } from 'vue'
import { fullSpan, type SpanC, type ThermalPalette } from '../../src-main/api/constants.ts'
import { api } from '../api/client.ts'
import type { Asset } from '../api/types.ts'
import { useLatest } from '../api/use-latest.ts'
import { useJobs } from '../stores/jobs.ts'
import { usePlant } from '../stores/plant.ts'
import { capitalised } from '../wording.ts'
import { isClick, type Mark, type MarkKind, type Stroke } from './marks.ts'
import { useDetection } from './use-detection.ts'
import { useFrame } from './use-frame.ts'

/** With `boxes`, strokes correct the detector. */
export type Tool = MarkKind | 'boxes'

type Subject = () => Pick<Asset, 'id' | 'measurements'>

/** With a `viewpoint` it shows that camera alone, and needs no trend. */
function createThermal(asset: Subject, viewpoint?: string) {
  const [jobs, plant] = [useJobs(), usePlant()]
  const camera = ref(viewpoint)
  /** Counts the changes after which temperatures must be read again. */
  const revision = ref(0)
  const request = computed(() => ({ assetId: asset().id, camera: camera.value }))
  const count = computed(() => asset().measurements)
  const timelineCall = useLatest(
    () => request.value,
    api.thermal.timeline,
    () => count.value,
  )
  const timeline = computed(() => timelineCall.current)
  const trend = useLatest(
    () =>
      !viewpoint &&
      Boolean(timeline.value?.ids.length) && { camera: request.value, revision: revision.value },
    ({ camera }) => api.thermal.trend(camera),
    () => count.value,
  )

  /** Undefined follows the latest frame. */
  const frameId = ref<number>()
  /** The frame beside it, while two are compared. */
  const otherId = ref<number>()
  const shownId = computed(() => frameId.value ?? timeline.value?.ids.at(-1))
  const frameCall = useFrame(
    () => shownId.value,
    () => revision.value,
  )
  const otherCall = useFrame(
    () => otherId.value,
    () => revision.value,
  )
  const frame = computed(() => frameCall.answer)
  const other = computed(() => otherCall.answer)

  const palette = ref<ThermalPalette>('iron')
  /** Null follows the frames on show. */
  const heldSpan = shallowRef<SpanC | null>(null)
  const span = computed(
    () =>
      heldSpan.value ??
      fullSpan(...[frame.value, other.value].flatMap((one) => one?.picture ?? [])),
  )

  const tool = ref<Tool>('spot')
  const marks = shallowRef<Mark[]>([])
  let marksMade = 0

  watch([() => asset().id, camera], () => {
    frameId.value = otherId.value = undefined
    marks.value = []
  })

  const radiometric = computed(() => Boolean(frame.value && 'celsius' in frame.value.picture))
  watch(frame, (shown) => {
    if (shown && !radiometric.value && tool.value !== 'boxes') tool.value = 'box'
  })

  function addMark(kind: MarkKind, stroke: Stroke) {
    if (kind !== 'spot' && isClick(stroke)) return
    const from = kind === 'spot' ? stroke.to : stroke.from
    const name = `${capitalised(kind)} ${++marksMade}`
    marks.value = [...marks.value, { kind, name, from, to: stroke.to }]
  }

  const removeMark = (mark: Mark) => (marks.value = marks.value.filter((one) => one !== mark))

  /** Makes a change that bears on the temperatures or the verdict. True if it was made. */
  async function change(call: () => Promise<unknown>) {
    const done = await jobs.run(() => call().then(() => true))
    revision.value++
    await plant.refreshAsset(asset().id)
    return done ?? false
  }

  return reactive({
    ...{ camera, timeline, trend, frameId, shownId, otherId, frame, other },
    ...{ timelineCall, frameCall, otherCall },
    ...{ palette, heldSpan, span, tool, marks, addMark, removeMark, change },
    assetId: computed(() => asset().id),
    radiometric,
    revision,
    detection: useDetection(() => frame.value),
  })
}

const KEY: InjectionKey<ReturnType<typeof createThermal>> = Symbol('thermal')

export function provideThermal(asset: Subject, viewpoint?: string) {
  const thermal = createThermal(asset, viewpoint)
  provide(KEY, thermal)
  return thermal
}

export const useThermal = () => inject(KEY)!
