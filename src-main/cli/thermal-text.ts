import { figure, dayOrMoment } from '../reports/wording.ts'
import { airText, CHECK_TITLES, checkLimits, checkValue, scaleTitle } from '../vocabulary.ts'
import { degrees, priorityText, riseText, tenths } from '../vocabulary.ts'
import type { Box, Corrections, FrameStatistics, Region } from '../vocabulary.ts'
import type { frameView } from '../workflows/thermal/frame-view.ts'
import type { TemperatureRise } from '../workflows/thermal/rise.ts'
import type { PictureVerdict } from '../workflows/thermal/single-picture.ts'
import type { thermalTrend } from '../workflows/thermal/trend.ts'
import { isoTime, levelName, lines, textTable } from './text.ts'

type Facts = Omit<ReturnType<typeof frameView>, 'picture'> & {
  frame: number
  width: number
  height: number
  detected: (Region & { figures: FrameStatistics | null })[]
}

const cell = (value: number | null | undefined) =>
  typeof value === 'number' ? tenths(value) : null

/** `ids` are the camera's frames in time order. */
export function frameText(facts: Facts, ids: number[]): string {
  const { frame, sensor, time, file, width, height, flaw, rise, conditions, corrections } = facts
  const origin = [time === null ? null : dayOrMoment(time), file].filter(Boolean).join(', ')
  return lines(
    `Frame ${frame} of ${ids.length} from ${sensor}, ${width}×${height} pixels: ${origin}`,
    flaw
      ? `It is ${flaw}, and is not judged.`
      : !rise && 'A palette picture: it holds no temperatures.',
    rise && conditionsText(conditions ?? { ...corrections.asset, ...corrections.frame }),
    rise && riseLines(rise, ids, facts.alone!),
    facts.alone && checksText(facts, facts.alone),
    regionTable(facts),
  )
}

function conditionsText({ emissivity, reflectedC, distanceM }: Corrections): string {
  if (emissivity === undefined || reflectedC === undefined)
    return 'Emissivity: as set in the camera'
  const distance = distanceM === undefined ? '' : `, distance ${figure(distanceM)} m`
  return `Emissivity ${figure(emissivity)}, reflected ${degrees(reflectedC)}${distance}`
}

function riseLines(rise: TemperatureRise, ids: number[], { level, note }: PictureVerdict): string {
  const { maxC, ambientC, overAmbientK, baseline, riseK, place, priority } = rise
  const where = place && (place.name ?? `pixel ${place.box.x}, ${place.box.y}`)
  return lines(
    `Hottest: ${degrees(maxC)}, ${riseText(overAmbientK)} over an ambient of ${degrees(ambientC)}`,
    riseK !== null &&
      `Over the baseline (frame ${ids.indexOf(baseline!.frameId) + 1}): ${riseText(riseK)} at ${where}`,
    level !== null &&
      `${levelName(level)}.${level === rise.level ? ` ${priorityText(priority)}.` : ''}`,
    note,
  )
}

function checksText({ viewpoint }: Facts, { air, checks }: PictureVerdict): string {
  const rows = checks.map((check) => [
    CHECK_TITLES[check.indicator],
    checkValue(check),
    check.place,
    check.level > 0 ? levelName(check.level) : 'Within',
    checkLimits(check),
    check.source,
  ])
  return lines(
    `Scale: ${scaleTitle(viewpoint.scale)}. Air: ${airText(air)}.\n`,
    `${textTable(['Comparison', 'Reads', 'Where', 'Level', 'Limits', 'Source'], rows)}\n`,
  )
}

function regionTable({ width, height, figures, regions, detected }: Facts): string {
  const row = (name: string, box: Box | null, of: FrameStatistics | null) => [
    name,
    box ? [box.x, box.y, box.width, box.height].map(Math.round).join(',') : 'not in this view',
    ...(figures ? [of?.minC, of?.meanC, of?.maxC].map(cell) : []),
  ]
  const rise = (riseK: number | null) => (figures ? [cell(riseK)] : [])
  const temperatures = figures ? ['Min °C', 'Mean °C', 'Max °C', 'Rise °C'] : []
  return textTable(
    ['Region', 'X,Y,width,height', ...temperatures, 'Score'],
    [
      [...row('Whole frame', { x: 0, y: 0, width, height }, figures), ...rise(null), null],
      ...regions.map((one) => [
        ...row(one.likeGroup ? `${one.name} (${one.likeGroup})` : one.name, one.box, one.figures),
        ...rise(one.riseK),
        null,
      ]),
      ...detected.map((one, at) => [
        ...row(`Detected ${at + 1}`, one, one.figures),
        ...rise(null),
        one.score.toFixed(2),
      ]),
    ],
  )
}

export function trendText({ regions, points }: ReturnType<typeof thermalTrend>, ids: number[]) {
  const names = regions.map(({ name }) => `${name} °C`)
  const rows = points.map((point) => [
    ids.indexOf(point.frameId) + 1,
    isoTime(point.time),
    ...[point.maxC, point.ambientC, point.riseK].map(cell),
    levelName(point.level),
    ...point.regions.map(({ maxC }) => cell(maxC)),
  ])
  return `\n${textTable(['Frame', 'Time', 'Max °C', 'Ambient °C', 'Rise °C', 'Level', ...names], rows)}`
}
