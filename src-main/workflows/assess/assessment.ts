import { listAssessments } from '../../history/assessments.ts'
import { activeModelId } from '../../history/models.ts'
import { plantSettings } from '../../history/plant-settings.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { Answer } from '../../learning/answer.ts'
import { actionFor, TARGETS, ZONE_LEVELS } from '../../vocabulary.ts'
import type { Level, PlantSettings, Target } from '../../vocabulary.ts'
import type { Severity } from '../severity.ts'
import type { Surveyed } from '../survey.ts'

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

/** The same in one line, with what to do. */
export function combineAnswers(said: Answers, severity: Severity | null, settings: PlantSettings) {
  const answers = [said.level, said.condition].filter((answer) => answer !== undefined)
  const gist = gistOf(said, severity)
  const { level: given, zone } = gist
  const zoneLevel = zone ? ZONE_LEVELS[zone] : 0
  const notes = new Set(answers.flatMap((answer) => answer.notes))
  const overruled = zoneLevel > (given ?? 0)
  if (overruled) notes.add(`The action is that of ISO zone ${zone}, which is worse.`)
  // An answer that is not to be relied on must not say that nothing need be done.
  const acted = overruled ? zoneLevel : given === 0 && said.level?.unfamiliar ? null : given
  return {
    ...gist,
    confidence: confidenceOf(said),
    action: acted === null ? null : actionFor(acted, settings),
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

type Assessable = Pick<Surveyed, 'id' | 'file' | 'time' | 'spaced' | 'severity'>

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
  return measurements.flatMap(({ id, file, time, spaced, severity }) => {
    const answers = answersFor(id)
    return answers
      ? [{ id, file, time, spaced, ...combineAnswers(answers, severity, settings) }]
      : []
  })
}
