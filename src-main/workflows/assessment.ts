import { listAssessments } from '../history/assessments.ts'
import { activeModelId } from '../history/models.ts'
import { plantSettings } from '../history/plant-settings.ts'
import type { Workspace } from '../history/workspace.ts'
import type { Answer } from '../learning/answer.ts'
import { actionFor, TARGETS, ZONE_LEVELS } from '../vocabulary.ts'
import type { Level, PlantSettings, Target } from '../vocabulary.ts'
import type { Severity } from './severity.ts'
import type { Survey } from './survey.ts'

export type Answers = Partial<Record<Target, Answer>>

/** What an asset's models say of one measurement, in one line. */
export function combineAnswers(
  { level, condition }: Answers,
  severity: Severity | null,
  settings: PlantSettings,
) {
  const answers = [level, condition].filter((answer) => answer !== undefined)
  const confidences = answers.flatMap(({ confidence }) => confidence ?? [])
  const given = (level?.answer ?? null) as Level | null
  const stopped = answers.some((answer) => answer.stopped)
  const zone = stopped ? null : (severity?.zone ?? null)
  const zoneLevel = zone ? ZONE_LEVELS[zone] : 0
  const notes = new Set(answers.flatMap((answer) => answer.notes))
  const overruled = zoneLevel > (given ?? 0)
  if (overruled) notes.add(`The action is that of ISO zone ${zone}, which is worse.`)
  // An answer that is not to be relied on must not say that nothing need be done.
  const acted = overruled ? zoneLevel : given === 0 && level?.unfamiliar ? null : given
  return {
    level: given,
    condition: (condition?.answer ?? null) as string | null,
    /** With two models, the lower of the two. */
    confidence: confidences.length > 0 ? Math.min(...confidences) : null,
    action: acted === null ? null : actionFor(acted, settings),
    zone,
    stopped,
    unfamiliar: answers.some((answer) => answer.unfamiliar),
    /** The sensors that were used. */
    sensors: [...new Set(answers.flatMap((answer) => answer.sensors))],
    notes: [...notes],
  }
}

/** Gives the active models' stored answers for a measurement, or null if it awaits one of them. */
export function storedAnswers(workspace: Workspace, assetId: number) {
  const models = TARGETS.flatMap((target) => {
    const modelId = activeModelId(workspace, assetId, target)
    return modelId === null ? [] : [{ target, answers: listAssessments(workspace, modelId) }]
  })
  return (measurementId: number): Answers | null =>
    models.length > 0 && models.every(({ answers }) => answers.has(measurementId))
      ? Object.fromEntries(
          models.map(({ target, answers }) => [target, answers.get(measurementId)]),
        )
      : null
}

/** The stored measurements that have been assessed, in time order. */
export function storedAssessments(workspace: Workspace, { asset, measurements }: Survey) {
  const answersFor = storedAnswers(workspace, asset.id)
  const settings = plantSettings(workspace)
  return measurements.flatMap(({ id, file, time, spaced, severity }) => {
    const answers = answersFor(id)
    return answers
      ? [{ id, file, time, spaced, ...combineAnswers(answers, severity, settings) }]
      : []
  })
}
