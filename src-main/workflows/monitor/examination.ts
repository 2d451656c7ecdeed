import { isOverall } from '../../health/limits.ts'
import type { Verdict } from '../../health/verdict.ts'
import { getAsset } from '../../history/assets.ts'
import { titleOf } from '../../history/browse.ts'
import { gradesOfMeasurements } from '../../history/health/grades.ts'
import { readVerdicts } from '../../history/health/verdicts.ts'
import type { Workspace } from '../../history/workspace.ts'
import { SENSOR_PROBLEMS, type Examination } from '../../vocabulary.ts'
import { storedAnswers } from '../assess/assessment.ts'
import { storedSummary } from '../health/stored.ts'
import { severities } from '../survey.ts'

/** The stored verdict, with what one measurement read. Null where that has not been graded. */
export function examinationOf(
  workspace: Workspace,
  assetId: number,
  measurementId: number,
): Examination | null {
  const own = readVerdicts(workspace, assetId, [measurementId]).get(measurementId)
  if (!own) return null
  const { verdict } = storedSummary(workspace, assetId).summary
  const severity = severities(workspace, getAsset(workspace, assetId))(own)
  const stopped = own.operation === 'stopped'
  const grades = gradesOfMeasurements(workspace, [measurementId])
  const indicators = grades.flatMap((grade) => grade.indicators)
  const changes = indicators.flatMap(({ indicator, value, baseline }) =>
    isOverall(indicator) && baseline ? value / baseline : [],
  )
  const rises = indicators.flatMap(({ indicator, value, baseline }) =>
    indicator === 'warming'
      ? value
      : indicator === 'temperature' && baseline !== null
        ? value - baseline
        : [],
  )
  const nameOf = (sensorId: number) => verdict.sensors.find(({ id }) => id === sensorId)?.name ?? ''
  const answers = storedAnswers(workspace, assetId, [measurementId])(measurementId) ?? {}
  const notes = [
    ...Object.values(answers).flatMap((answer) => answer.notes),
    ...(verdict.level === null || verdict.overrule ? verdict.reasons.slice(0, 1) : []),
    ...verdict.cautions,
  ]
  const condition = answers.condition?.unfamiliar ? undefined : answers.condition
  const confidences = [verdict.confidence ?? [], condition?.confidence ?? []].flat()
  return {
    measurementId,
    time: titleOf(workspace, measurementId).time ?? Date.now(),
    stopped,
    level: stopped ? null : verdict.level,
    basis: stopped ? null : basisOf(verdict),
    condition: stopped ? null : verdict.condition,
    confidence: stopped || confidences.length === 0 ? null : Math.min(...confidences),
    zone: severity?.zone ?? null,
    velocityMmPerS: severity?.velocityMmPerS ?? null,
    change: changes.length > 0 ? Math.max(...changes) : null,
    temperatureRiseK: rises.length > 0 ? Math.max(...rises) : null,
    findings: (stopped ? [] : verdict.findings).map(({ fault, confidence, sensor, evidence }) => ({
      fault,
      confidence,
      sensor,
      summary: evidence.summary,
    })),
    faultySensors: grades.flatMap(({ sensorId, problem }) =>
      problem ? { sensor: nameOf(sensorId), problem: SENSOR_PROBLEMS[problem] } : [],
    ),
    notes: stopped ? [] : [...new Set(notes)],
  }
}

function basisOf({ level, overrule, sources }: Verdict): Examination['basis'] {
  if (level === null) return null
  if (overrule) return 'overrule'
  const source = sources.find((one) => one.level === level)?.source ?? 'rise'
  return source === 'rise' ? 'baseline' : source
}

/** That of the last measurement in time order, which need not be the last to have arrived. */
export function latestExamination(workspace: Workspace, assetId: number): Examination | null {
  const { lastId } = storedSummary(workspace, assetId).summary
  return lastId === null ? null : examinationOf(workspace, assetId, lastId)
}
