import { levelOf } from '../../learning/clustering/clustering.ts'
import { figure } from '../../reports/wording.ts'
import {
  FAULT_TITLES,
  LEVELS,
  levelOfRise,
  riseText,
  ZONE_LEVELS,
  zoneLimitsOf,
  type AlarmLimits,
  type Level,
} from '../../vocabulary.ts'
import { zoneWithin } from '../severity.ts'
import type { Check } from './alarm-rules.ts'
import type { Evidence } from './evidence.ts'
import { gradeOf } from './examination.ts'

/** `severityAt` gives 0 within the limits, once they are multiplied by `ease`. */
type Rule = Pick<Check, 'kind' | 'message'> & {
  subject?: string
  severityAt(ease: number): Level
}

const atLeastMild = (level: number) => Math.max(1, level) as Level

/** What a measurement says of each alarm. One that it cannot speak for is left out. */
export function checksOf(evidence: Evidence, limits: AlarmLimits): Check[] {
  if (evidence.stopped) return []
  const mayClear = !evidence.partial && !evidence.idling && evidence.troubles.length === 0

  const toCheck = (calmCounts: boolean) => (rule: Rule) => ({
    ...{ kind: rule.kind, subject: rule.subject ?? '', message: rule.message },
    severity: rule.severityAt(1),
    calm: calmCounts && rule.severityAt(1 - limits.hysteresis) === 0,
  })
  const vibration = [levelRule, zoneRule, changeRule, velocityRule]
  return [
    ...vibration.flatMap((rule) => rule(evidence, limits) ?? []).map(toCheck(mayClear)),
    ...[temperatureRule(evidence, limits) ?? []].flat().map(toCheck(!evidence.idling)),
    ...sensorRules(evidence).map(toCheck(true)),
  ].filter(({ kind }) => !limits.off.includes(kind))
}

function levelRule(evidence: Evidence, limits: AlarmLimits): Rule | null {
  const grade = gradeOf(evidence)
  if (!grade) return null
  const [finding] = evidence.findings
  const cause = finding ? ` Finding: ${FAULT_TITLES[finding.fault].toLowerCase()}.` : ''
  return {
    kind: 'level',
    message: `The level is ${LEVELS[grade.level].name.toLowerCase()}.${cause}`,
    severityAt(ease) {
      const { level } = gradeOf(evidence, ease)!
      return level >= limits.level ? level : 0
    },
  }
}

function zoneRule({ severity, asset }: Evidence, limits: AlarmLimits): Rule | null {
  if (!severity) return null
  const { zone, sensor, velocityMmPerS } = severity
  return {
    kind: 'zone',
    message: `Zone ${zone}: ${figure(velocityMmPerS)} mm/s at "${sensor}".`,
    severityAt(ease) {
      const eased = zoneWithin(zoneLimitsOf(asset)!.limits, velocityMmPerS / ease)
      return eased >= limits.zone ? atLeastMild(ZONE_LEVELS[eased]) : 0
    },
  }
}

function changeRule({ rise }: Evidence, limits: AlarmLimits): Rule | null {
  if (!rise) return null
  const severity = atLeastMild(levelOf(rise.ratio, rise.boundaries))
  return {
    kind: 'change',
    message: `The RMS is ${figure(rise.ratio, 2)} × the baseline’s.`,
    severityAt: (ease) => (rise.ratio > ease * (limits.change ?? 2) ? severity : 0),
  }
}

function velocityRule({ rise, asset }: Evidence, limits: AlarmLimits): Rule | null {
  const zones = zoneLimitsOf(asset)?.limits
  const limit = limits.velocityMmPerS ?? (zones && zones[1] / 4)
  if (!rise?.velocity || !limit) return null
  const { sensor, mmPerS } = rise.velocity
  return {
    kind: 'velocity',
    message: `"${sensor}" reads ${figure(mmPerS, 2)} mm/s more than in the baseline.`,
    severityAt: (ease) => (mmPerS > ease * limit ? 1 : 0),
  }
}

function temperatureRule({ warming }: Evidence, limits: AlarmLimits): Rule | null {
  if (!warming || warming.level === null) return null
  const riseK = warming.riseK!
  const place = warming.place?.name ? `"${warming.place.name}"` : 'A spot in the thermal picture'
  return {
    kind: 'temperature',
    message: `${place} is ${riseText(riseK)} from the baseline.`,
    severityAt: (ease) =>
      riseK > ease * (limits.temperatureK ?? 5) ? atLeastMild(levelOfRise(riseK)) : 0,
  }
}

function sensorRules({ sensors }: Evidence): Rule[] {
  return sensors.map(({ sensor, problem }) => ({
    kind: 'sensor',
    subject: sensor,
    message: `"${sensor}" ${problem}. Check the sensor, its cable and its range.`,
    severityAt: () => (problem ? 1 : 0),
  }))
}
