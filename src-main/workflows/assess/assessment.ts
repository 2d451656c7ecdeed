import { listAssessments } from '../../history/assessments.ts'
import { activeModelId } from '../../history/models.ts'
import { plantSettings } from '../../history/plant-settings.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Answer } from '../../learning/answer.ts'
import {
  actionFor,
  LEVELS,
  TARGETS,
  type Level,
  type PlantSettings,
  type Target,
} from '../../vocabulary.ts'
import type { Severity, Surveyed } from '../survey.ts'

export type Answers = Partial<Record<Target, Answer>>

/** What an asset's models say of one measurement, in brief. */
export function gistOf({ level, condition }: Answers, severity: Severity | null) {
  const stopped = Boolean(level?.stopped || condition?.stopped)
  return {
    level: (level?.answer ?? null) as Level | null,
    condition: (condition?.answer ?? null) as string | null,
    zone: stopped ? null : (severity?.zone ?? null),
    stopped,
  }
}

/** With two models, the lower of the two. */
export function confidenceOf({ level, condition }: Answers): number | null {
  const lowest = Math.min(level?.confidence ?? Infinity, condition?.confidence ?? Infinity)
  return lowest === Infinity ? null : lowest
}

/** The same in one line. `grade` is the health engine's level, which has weighed those answers. */
export function combineAnswers(
  said: Answers,
  { severity, grade }: { severity: Severity | null; grade: Level | null },
  settings: PlantSettings,
) {
  const answers = [said.level, said.condition].filter((answer) => answer !== undefined)
  const gist = gistOf(said, severity)
  const notes = new Set(answers.flatMap((answer) => answer.notes))
  if (said.level && (grade ?? 0) > (gist.level ?? 0)) {
    notes.add(`Its indicators read ${LEVELS[grade!].name}, which sets the action.`)
  }
  return {
    ...gist,
    grade,
    confidence: confidenceOf(said),
    action: grade === null ? null : actionFor(grade, settings),
    unfamiliar: answers.some((answer) => answer.unfamiliar),
    /** The sensors that were used. */
    sensors: [...new Set(answers.flatMap((answer) => answer.sensors))],
    notes: [...notes],
  }
}

/**
 * Gives the active models' stored answers for a measurement, or null if it awaits one of them.
 * With `only`, no other measurement's are read.
 */
export function storedAnswers(workspace: Workspace, assetId: number, only?: number[]) {
  const models = TARGETS.flatMap((target) => {
    const modelId = activeModelId(workspace, assetId, target)
    return modelId === null ? [] : [{ target, answers: listAssessments(workspace, modelId, only) }]
  })
  return (measurementId: number): Answers | null => {
    const found: Answers = {}
    for (const { target, answers } of models) {
      found[target] = answers.get(measurementId)
      if (!found[target]) return null
    }
    return models.length > 0 ? found : null
  }
}

type Assessable = Pick<Surveyed, 'id' | 'file' | 'time' | 'spaced' | 'severity' | 'verdict'>

/** Those of `measurements` that have been assessed. */
export function storedAssessments(
  workspace: Workspace,
  assetId: number,
  measurements: Assessable[],
) {
  const answersFor = storedAnswers(
    workspace,
    assetId,
    measurements.map(({ id }) => id),
  )
  const settings = plantSettings(workspace)
  return measurements.flatMap(({ id, file, time, spaced, severity, verdict }) => {
    const answers = answersFor(id)
    return answers
      ? [
          {
            id,
            file,
            time,
            spaced,
            ...combineAnswers(answers, { severity, grade: verdict?.grade ?? null }, settings),
          },
        ]
      : []
  })
}
