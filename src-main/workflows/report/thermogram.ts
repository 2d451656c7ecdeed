import { clockTimeOf } from '../../health/reading.ts'
import type { Verdict } from '../../health/verdict.ts'
import { frameBoxes } from '../../history/frame-boxes.ts'
import { cameraTimeline, frameFacts, listCameras } from '../../history/frame-history.ts'
import { framesOfMeasurement, type FrameSummary } from '../../history/frames.ts'
import type { Workspace } from '../../history/workspace.ts'
import { overlap } from '../../learning/detector/boxes.ts'
import type { ThermalEvidence } from '../../reports/content.ts'
import { figure } from '../../reports/wording.ts'
import {
  degrees,
  fullSpan,
  paintThermogram,
  priorityText,
  riseText,
  type Box,
} from '../../vocabulary.ts'
import { regionsIn } from '../detector/regions.ts'
import type { SensorRow } from '../health/views.ts'
import { frameView, measureBoxes } from '../thermal/frame-view.ts'
import type { TemperatureRise } from '../thermal/rise.ts'
import { sceneLoader, type Scene } from '../thermal/scenes.ts'
import { printablePng } from './picture.ts'

/** Over 200 dots an inch, at the size at which it is printed. */
const MOST_SIDE = 720

/** As the Thermal view shows at first. */
const LEAST_SCORE = 0.5
const MOST_DETECTED = 8

/** A box that overlaps a named region this much would only hide it. */
const SAME_PART = 0.5

type View = ReturnType<typeof frameView>

interface Subject {
  assetId: number
  sensors: SensorRow[]
  verdict: Verdict
  end: number | null
}

/**
 * For each camera, the frame that the verdict rests on, or else its last of the running machine.
 * Palette pictures are not graded, so of them it is the last.
 */
export async function thermogramsOf(workspace: Workspace, subject: Subject) {
  const { assetId, sensors, verdict, end } = subject
  const judged = verdict.frameId === null ? null : frameFacts(workspace, verdict.frameId)
  const thermograms: ThermalEvidence[] = []
  for (const { id, name } of listCameras(workspace, assetId)) {
    const shot =
      (judged?.sensorId === id ? judged : sensors.find((sensor) => sensor.id === id)) ??
      cameraTimeline(workspace, id).findLast(
        (one) => end === null || (clockTimeOf(one) ?? Infinity) <= end,
      )
    const frames = shot ? framesOfMeasurement(workspace, shot.measurementId) : []
    const frame = frames.findLast(({ sensor, flaw }) => sensor === name && !flaw)
    if (frame) thermograms.push(await thermogramOf(workspace, frame))
  }
  return thermograms
}

async function thermogramOf(workspace: Workspace, frame: FrameSummary): Promise<ThermalEvidence> {
  const view = frameView(workspace, frame.id)
  const load = sceneLoader(workspace)
  const now = load(frame.id)
  const baselineId = view.rise?.baseline?.frameId ?? frame.id
  const scenes = baselineId === frame.id ? [now] : [now, load(baselineId, now)]
  const span = fullSpan(...scenes.map(({ picture }) => picture))
  return {
    camera: frame.sensor,
    pictures: scenes.map(({ picture, facts }) => {
      const { width, height } = picture
      const data = paintThermogram(picture, 'iron', span)
      const png = printablePng({ width, height, data, channels: 4, white: 255 }, MOST_SIDE)
      return { png, width, height, time: facts.spaced ? null : facts.time }
    }),
    span: frame.radiometric ? span : null,
    regions: await regionsOf(workspace, view, now),
    summary: view.rise ? summaryOf(view.rise) : 'A palette picture: it holds no temperatures.',
    settings: view.rise ? settingsOf(view, view.rise) : [],
  }
}

/** The place of the largest rise, the named regions, and the detector's or the engineer's boxes. */
async function regionsOf(workspace: Workspace, view: View, { frame }: Scene) {
  const { frameId, rise } = view
  const drawn = frameBoxes(workspace, frameId)
  const all: Box[] =
    drawn ?? (await regionsIn(workspace, frame)).filter(({ score }) => score >= LEAST_SCORE)
  const found = all.filter((one) =>
    view.regions.every(({ box }) => !box || overlap(box, one) < SAME_PART),
  )
  const isUnnamed = rise?.level && !view.regions.some(({ box }) => box === rise.place!.box)
  const regions = [
    ...(isUnnamed ? [{ name: 'Largest rise', box: rise.place!.box, riseK: rise.riseK }] : []),
    ...view.regions.map(({ name, box, riseK }) => {
      return { name, box, riseK: rise?.level === null ? null : riseK }
    }),
    ...found.slice(0, MOST_DETECTED).map((box) => {
      return { name: drawn ? 'Marked by the engineer' : 'Found by the detector', box, riseK: null }
    }),
  ]
  const boxes = regions.flatMap(({ box }) => box ?? [])
  const figures = measureBoxes(workspace, frameId, boxes)
  return regions.map((region) => {
    const own = region.box && figures[boxes.indexOf(region.box)]
    return { ...region, maxC: own?.maxC ?? null, meanC: own?.meanC ?? null }
  })
}

function summaryOf({ maxC, riseK, place, level, priority, note }: TemperatureRise): string {
  const hottest = `The hottest point is ${degrees(maxC)}.`
  if (level === null) return `${hottest} ${note}`
  const where = place?.name ? ` at ${place.name}` : ''
  const advice = priority ? ` ${priorityText(priority)}.` : ''
  return `${hottest} The largest rise over the baseline is ${riseText(riseK!)}${where}.${advice}`
}

function settingsOf(view: View, rise: TemperatureRise): ThermalEvidence['settings'] {
  const given = view.conditions ?? { ...view.corrections.asset, ...view.corrections.frame }
  const stated = (value: number | null | undefined, spell: (value: number) => string) =>
    typeof value === 'number' ? spell(value) : 'Not recorded'
  const origin = rise.ambientNamed ? 'a named region' : 'the coolest part'
  return Object.entries({
    Emissivity: given.emissivity === undefined ? 'As set in the camera' : figure(given.emissivity),
    'Reflected temperature': stated(given.reflectedC, degrees),
    'Ambient temperature': `${degrees(rise.ambientC)}, from ${origin}`,
    'Air temperature': stated(given.airC, degrees),
    Humidity: stated(given.humidity, (share) => `${Math.round(100 * share)}%`),
    Distance: stated(given.distanceM, (metres) => `${figure(metres)} m`),
    ...((given.windowTransmission ?? 1) < 1 && {
      'Window transmission': figure(given.windowTransmission!),
    }),
    Load: stated(view.load, figure),
    Speed: stated(view.rpm, (rpm) => `${Math.round(rpm)} rpm`),
    Frame: `${view.picture.width} × ${view.picture.height} pixels`,
  })
}
