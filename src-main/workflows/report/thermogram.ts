import { clockTimeOf } from '../../health/reading.ts'
import type { Verdict } from '../../health/verdict.ts'
import { frameBoxes } from '../../history/frame-boxes.ts'
import { cameraTimeline, frameFacts, listCameras } from '../../history/frame-history.ts'
import { loadPhotograph } from '../../history/frame-photographs.ts'
import { framesOfMeasurement } from '../../history/frames.ts'
import type { Workspace } from '../../history/workspace.ts'
import { overlap } from '../../learning/detector/boxes.ts'
import type { ThermalEvidence } from '../../reports/thermal-section.ts'
import { figure } from '../../reports/wording.ts'
import {
  airText,
  degrees,
  fullSpan,
  paintThermogram,
  priorityText,
  riseText,
  scaleTitle,
  type Box,
} from '../../vocabulary.ts'
import { regionsIn } from '../detector/regions.ts'
import type { SensorRow } from '../health/views.ts'
import { frameView, measureBoxes } from '../thermal/frame-view.ts'
import type { TemperatureRise } from '../thermal/rise.ts'
import { sceneLoader, type Scene } from '../thermal/scenes.ts'
import { decodedPhotograph } from '../thermal/photograph.ts'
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
    if (frame) thermograms.push(await thermogramOf(workspace, frame.id))
  }
  return thermograms
}

export async function thermogramOf(
  workspace: Workspace,
  frameId: number,
  { withDetected = true } = {},
): Promise<ThermalEvidence> {
  const view = frameView(workspace, frameId)
  const load = sceneLoader(workspace)
  const now = load(frameId)
  const photograph = loadPhotograph(workspace, frameId)
  const baselineId = view.rise?.baseline?.frameId ?? frameId
  const scenes = baselineId === frameId ? [now] : [now, load(baselineId, now)]
  const span = fullSpan(...scenes.map(({ picture }) => picture))
  return {
    camera: view.sensor,
    pictures: scenes.map(({ picture, facts }) => {
      const { width, height } = picture
      const data = paintThermogram(picture, 'iron', span)
      const png = printablePng({ width, height, data, channels: 4, white: 255 }, MOST_SIDE)
      return { png, width, height, time: facts.spaced ? null : facts.time }
    }),
    photograph: photograph && decodedPhotograph(photograph) && photograph,
    span: view.picture.radiometric ? span : null,
    regions: regionsOf(workspace, view, withDetected ? await boxesOf(workspace, now) : []),
    checks: view.alone?.checks ?? [],
    summary: view.rise
      ? summaryOf(view.rise, view.alone!.note)
      : 'A palette picture: it holds no temperatures.',
    settings: view.rise ? settingsOf(view, view.rise) : [],
  }
}

/** The engineer's, or else the detector's. */
async function boxesOf(workspace: Workspace, { facts, frame }: Scene) {
  const drawn = frameBoxes(workspace, facts.id)
  if (drawn) return drawn.map((box) => ({ name: 'Marked by the engineer', box }))
  const found = (await regionsIn(workspace, frame)).filter(({ score }) => score >= LEAST_SCORE)
  return found.map((box) => ({ name: 'Found by the detector', box }))
}

/** The raised places that have no name, the named regions, and the `others` that lie apart from those. */
function regionsOf(workspace: Workspace, view: View, others: { name: string; box: Box }[]) {
  const { frameId, rise, alone } = view
  const found = others.filter((one) =>
    view.regions.every(({ box }) => !box || overlap(box, one.box) < SAME_PART),
  )
  const isUnnamed = rise?.level && !view.regions.some(({ box }) => box === rise.place!.box)
  const isHotUnnamed = alone?.checks.some(
    ({ indicator, level, place }) => indicator !== 'warming' && level > 0 && place === null,
  )
  const regions = [
    ...(isUnnamed ? [{ name: 'Largest rise', box: rise.place!.box, riseK: rise.riseK }] : []),
    ...(isHotUnnamed ? [{ name: 'Hottest point', box: alone!.hottest.box, riseK: null }] : []),
    ...view.regions.map(({ name, box, riseK, overLikeK }) => {
      return { name, box, overLikeK, riseK: rise?.level === null ? null : riseK }
    }),
    ...found.slice(0, MOST_DETECTED).map((one) => ({ ...one, riseK: null })),
  ]
  const boxes = regions.flatMap(({ box }) => box ?? [])
  const figures = measureBoxes(workspace, frameId, boxes)
  return regions.map((region) => {
    const own = region.box && figures[boxes.indexOf(region.box)]
    return { ...region, maxC: own?.maxC ?? null, meanC: own?.meanC ?? null }
  })
}

function summaryOf({ maxC, riseK, place, level, priority }: TemperatureRise, note: string | null) {
  const hottest = `The hottest point is ${degrees(maxC)}.`
  if (level === null || note) return [hottest, note].filter(Boolean).join(' ')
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
    'Air temperature':
      view.alone!.air || given.airC === undefined
        ? airText(view.alone!.air)
        : `Not stated; camera set to ${degrees(given.airC)}`,
    Humidity: stated(given.humidity, (share) => `${Math.round(100 * share)}%`),
    Distance: stated(given.distanceM, (metres) => `${figure(metres)} m`),
    ...((given.windowTransmission ?? 1) < 1 && {
      'Window transmission': figure(given.windowTransmission!),
    }),
    Load: stated(view.load, figure),
    Speed: stated(view.rpm, (rpm) => `${Math.round(rpm)} rpm`),
    ...((view.viewpoint.scale || view.viewpoint.isHandHeld) && {
      Scale: scaleTitle(view.viewpoint.scale),
    }),
    Frame: `${view.picture.width} × ${view.picture.height} pixels`,
  })
}
