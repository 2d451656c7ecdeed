import { median } from '../../signal/statistics.ts'
import { figure, percent } from '../../reports/wording.ts'
import { findingTitle, LEVELS, riseText, VERDICT_SOURCES } from '../../vocabulary.ts'
import type { Level, VerdictSource } from '../../vocabulary.ts'
import { modelOpinion, riseOpinion, zoneOpinion } from './grade.ts'
import type { Graded, GradedHistory, Opinion } from './grade.ts'
import type { Findings } from './findings.ts'
import { lastFew, prevailing } from './rule.ts'
import type { Temperature, Warming } from './temperature.ts'
import { isCircular, lostSensorsOpinion } from './vibration.ts'

/** What one source says by itself. */
export interface SourceReading {
  source: VerdictSource
  /** Null where it has nothing to say, and `text` tells why. */
  level: Level | null
  /** A multiple of the baseline, mm/s or kelvin, for the rise, the zone and the temperature. */
  value: number | null
  text: string
}

export interface Evidence {
  history: GradedHistory
  running: Graded[]
  findings: Findings
  temperature: Temperature
}

/** How each source that has a figure reads it from a measurement. */
const FIGURES = {
  rise: ({ rise }: Graded) => rise,
  zone: ({ severity }: Graded) => severity?.velocityMmPerS ?? null,
}

export function typicalFigure(source: keyof typeof FIGURES, few: Graded[]): number | null {
  const values = few.flatMap((one) => FIGURES[source](one) ?? [])
  return values.length > 0 ? median(values) : null
}

export const placeOfWarming = ({ rise }: Warming) =>
  rise.place?.name ? `at ${rise.place.name}` : `as seen by “${rise.sensor}”`

const silent = (source: VerdictSource, text: string) => ({ source, level: null, value: null, text })

export function sourcesOf({ history, running, findings, temperature }: Evidence): SourceReading[] {
  const few = lastFew(running)
  const among = (opinionOf: (one: Graded) => Opinion | null) => prevailing(few.map(opinionOf))
  const lost = lostSensorsOpinion(history, running)
  /** What a failed sensor last gave stands here as it does in the verdict. */
  const orLost = (source: VerdictSource, now: Opinion | null) =>
    lost?.source === source && lost.level > (now?.level ?? 0) ? lost : now
  const label = among(({ grade }) =>
    grade && ['engineer', 'import', 'plain'].includes(grade.source) ? grade : null,
  )
  return [
    ...(label ? [labelReading(label)] : []),
    modelReading(orLost('model', among(modelOpinion)), few.at(-1)),
    riseReading(
      orLost(
        'rise',
        among((one) => riseOpinion(one, history.clustering)),
      ),
      history,
      few,
    ),
    zoneReading(among(zoneOpinion), history, few),
    findingReading(findings, running),
    temperatureReading(temperature),
  ]
}

function labelReading({ level, source }: Opinion): SourceReading {
  const text =
    source === 'plain' ? 'Plain clustering' : source === 'import' ? 'Imported' : 'The engineer’s'
  return { source: 'label', level, value: null, text }
}

function modelReading(opinion: Opinion | null, latest: Graded | undefined): SourceReading {
  if (!opinion) {
    const answered = latest?.answers?.level
    return silent(
      'model',
      answered ? 'It holds back on this measurement' : 'No answer from a model',
    )
  }
  const text = opinion.confidence === null ? '' : `${percent(opinion.confidence)} confidence`
  return { source: 'model', level: opinion.level, value: null, text }
}

function riseReading(opinion: Opinion | null, history: GradedHistory, few: Graded[]) {
  if (!opinion) return silent('rise', 'No healthy baseline, or no record to compare with it')
  if (isCircular(opinion, history)) return silent('rise', 'All so far is the baseline')
  const text = `${figure(opinion.of.rise!)} × baseline`
  return { source: 'rise' as const, level: opinion.level, value: typicalFigure('rise', few), text }
}

function zoneReading(opinion: Opinion | null, { asset }: GradedHistory, few: Graded[]) {
  if (!opinion) {
    const isSet = asset.machineClass ?? asset.zoneLimits
    return silent(
      'zone',
      isSet ? 'No record long enough, in a known unit' : 'No machine class is set',
    )
  }
  const { zone, velocityMmPerS, sensor } = opinion.of.severity!
  const text = `Zone ${zone}: ${figure(velocityMmPerS)} mm/s at ${sensor}`
  return { source: 'zone' as const, level: opinion.level, value: typicalFigure('zone', few), text }
}

function findingReading({ findings, limit }: Findings, running: Graded[]): SourceReading {
  if (running.length === 0) return silent('finding', 'No record to diagnose')
  if (findings.length === 0) return silent('finding', `Nothing confident. ${limit ?? ''}`.trim())
  const titles = [...Map.groupBy(findings, ({ fault }) => fault)].map(([fault, found]) =>
    findingTitle({ fault, sensor: found.map(({ sensor }) => sensor).join(', ') }),
  )
  return { source: 'finding', level: 1, value: null, text: titles.join('; ') }
}

function temperatureReading({ opinion, hasFrames }: Temperature): SourceReading {
  if (!opinion) {
    return silent('temperature', hasFrames ? 'The frames cannot be judged' : 'No thermal frames')
  }
  const { riseK } = opinion.rise
  const text = `${riseText(riseK!)} ${placeOfWarming(opinion)}`
  return { source: 'temperature', level: opinion.level, value: riseK, text }
}

/** A finding says only "at least mild", and the zones have no mild. */
export function disagreementOf(sources: SourceReading[]): string | null {
  const given = sources.filter(({ level }) => level !== null)
  const worst = Math.max(...given.map(({ level }) => level!))
  const lower = given.filter(
    ({ source, level }) =>
      level! < worst && source !== 'finding' && !(source === 'zone' && worst === 1),
  )
  if (lower.length === 0) return null
  const told = [...given.filter(({ level }) => level === worst), ...lower].map(
    ({ source, level }) => `${VERDICT_SOURCES[source]}: ${LEVELS[level!].name}`,
  )
  return `The sources disagree. ${told.join('; ')}.`
}
