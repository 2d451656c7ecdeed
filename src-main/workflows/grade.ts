import type { Workspace } from '../history/workspace.ts'
import { ZONE_LEVELS, type Level } from '../vocabulary.ts'
import { storedAnswers, type Answers } from './assessment.ts'
import { withNewerLevels } from './find-levels.ts'
import type { Survey, Surveyed } from './survey.ts'

/** One source's level for one measurement. */
export interface Opinion {
  level: Level
  source: 'engineer' | 'import' | 'model' | 'clustering' | 'zone'
  /** The model's. */
  confidence: number | null
  of: Surveyed
}

export interface Graded extends Surveyed {
  answers: Answers | null
  grade: Opinion | null
}

/** The survey with the best level that is known for each measurement, up to the latest. */
export function gradeHistory(workspace: Workspace, given: Survey) {
  const survey = withNewerLevels(given)
  const answersFor = storedAnswers(workspace, survey.asset.id)
  const trustClustering = survey.clustering?.method === 'baseline'
  const measurements = survey.measurements.map((measurement): Graded => {
    const answers = answersFor(measurement.id)
    const stopped = measurement.stopped || answers?.level?.stopped === true
    const grade = stopped ? null : gradeOf(measurement, answers, trustClustering)
    return { ...measurement, stopped, answers, grade }
  })
  return { ...survey, measurements }
}

export type GradedHistory = ReturnType<typeof gradeHistory>

/**
 * A person's label stands. Otherwise it is the worse of the model and the rise over the baseline,
 * since either can see what the other misses. Plain clustering counts only where no model answers.
 */
function gradeOf(of: Surveyed, answers: Answers | null, trustClustering: boolean): Opinion | null {
  const { level, levelOrigin } = of
  if (level !== null && levelOrigin !== 'clustering') {
    return { level, source: levelOrigin === 'import' ? 'import' : 'engineer', confidence: null, of }
  }
  const clustered: Opinion | null =
    level === null ? null : { level, source: 'clustering', confidence: null, of }
  const answer = answers?.level
  if (!answer || answer.answer === null || answer.unfamiliar) return clustered
  const modelLevel = answer.answer as Level
  if (trustClustering && clustered && clustered.level > modelLevel) return clustered
  return { level: modelLevel, source: 'model', confidence: answer.confidence, of }
}

export function zoneOpinion(of: Surveyed): Opinion | null {
  return (
    of.severity && { level: ZONE_LEVELS[of.severity.zone], source: 'zone', confidence: null, of }
  )
}
