import type { Labels } from '../../history/labels.ts'
import type { Workspace } from '../../history/workspace.ts'
import { levelOf, type Clustering } from '../../learning/clustering/clustering.ts'
import { onUserError } from '../../user-error.ts'
import { ZONE_LEVELS, type Level } from '../../vocabulary.ts'
import { storedAnswers, type Answers } from '../assess/assessment.ts'
import { findLevels, missesRepair, newerMeasurements } from '../label/find-levels.ts'
import { within, type Survey, type Surveyed } from '../survey.ts'

/** One source's level for one measurement. */
export interface Opinion {
  level: Level
  source: 'engineer' | 'import' | 'model' | 'rise' | 'plain' | 'zone' | 'finding' | 'temperature'
  /** The model's. */
  confidence: number | null
  of: Graded
}

export interface Graded extends Surveyed {
  answers: Answers | null
  /** As a multiple of its baseline. */
  rise: number | null
  grade: Opinion | null
}

export interface GradedHistory extends Survey {
  measurements: Graded[]
  /** By the `baseline` method, and up to the latest measurement, whatever has been stored. */
  clustering: Clustering | null
}

/** How users name the condition of a machine with nothing wrong. */
const HEALTHY = /^(normal|healthy|good|ok|none|baseline)\b/i

export const isUnwell = (condition: string | null) => condition !== null && !HEALTHY.test(condition)

/** By a person, and not by clustering. */
export const isLabelledUnwell = ({ level, levelOrigin, condition }: Labels) =>
  isUnwell(condition) || (Boolean(level) && ['import', 'engineer'].includes(levelOrigin!))

/** The survey with the best level that is known for each measurement. It stores nothing. */
export function gradeHistory(workspace: Workspace, survey: Survey): GradedHistory {
  const isCurrent = newerMeasurements(survey).length === 0 && !missesRepair(survey)
  const clustering =
    isCurrent && survey.clustering?.method === 'baseline' ? survey.clustering : risesOf(survey)
  const scores = new Map(clustering?.scores)
  const answersFor = storedAnswers(workspace, survey.asset.id)
  const trust = {
    plain: isCurrent && survey.clustering?.method === 'plain',
    boundary: !missesRepair(survey),
  }
  const measurements = survey.measurements.map((measurement) => {
    const answers = answersFor(measurement.id)
    const stopped = measurement.stopped || answers?.level?.stopped === true
    const rise = stopped ? null : (scores.get(measurement.id) ?? null)
    const graded: Graded = Object.assign({}, measurement, { stopped, answers, rise, grade: null })
    if (!stopped) graded.grade = gradeOf(graded, clustering, trust)
    return graded
  })
  return { ...survey, clustering, measurements }
}

/** So that no verdict waits for someone to cluster. */
function risesOf(survey: Survey): Clustering | null {
  const before = survey.clustering?.method === 'baseline' ? survey.clustering : null
  const sensor = before?.named ? before.sensors[0] : undefined
  // There may be no usable record, or a baseline that has since been excluded.
  const found = onUserError(
    () => findLevels(survey, { method: 'baseline', sensor }),
    () => null,
  )
  if (!found || before) return found && { ...found, dragged: before!.dragged }
  const startsUnwell = within(survey.measurements, found.baseline).some(isLabelledUnwell)
  return startsUnwell && !found.baseline!.picked ? null : found
}

/**
 * A person's label stands. Otherwise it is the worse of the model and the rise over the baseline,
 * since either can see what the other misses. Plain clustering counts only where no model answers.
 */
function gradeOf(
  of: Graded,
  clustering: Clustering | null,
  trust: { plain: boolean; boundary: boolean },
): Opinion | null {
  const { level, levelOrigin } = of
  const labelled = (source: Opinion['source']) =>
    level === null ? null : { level, source, confidence: null, of }
  if (levelOrigin === 'import' || levelOrigin === 'engineer') return labelled(levelOrigin)
  if (levelOrigin === 'boundary' && trust.boundary) return labelled('engineer')
  const other = modelOpinion(of) ?? (trust.plain ? labelled('plain') : null)
  const rise = riseOpinion(of, clustering)
  return rise && rise.level > (other?.level ?? -1) ? rise : other
}

export function modelOpinion(of: Graded): Opinion | null {
  const answer = of.answers?.level
  if (!answer || answer.answer === null || answer.unfamiliar) return null
  return { level: answer.answer as Level, source: 'model', confidence: answer.confidence, of }
}

export function riseOpinion(of: Graded, clustering: Clustering | null): Opinion | null {
  if (of.rise === null || !clustering) return null
  const level = levelOf(of.rise, clustering.dragged ?? clustering.boundaries)
  return { level, source: 'rise', confidence: null, of }
}

export function zoneOpinion(of: Graded): Opinion | null {
  return (
    of.severity && { level: ZONE_LEVELS[of.severity.zone], source: 'zone', confidence: null, of }
  )
}
