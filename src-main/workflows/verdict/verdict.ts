import { activeModelId, isUntestedHere } from '../../history/models.ts'
import { overruleAt, type Overrule } from '../../history/overrules.ts'
import { plantSettings } from '../../history/plant-settings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { day } from '../../reports/wording.ts'
import { LEVELS, TARGETS, type Level } from '../../vocabulary.ts'
import type { Graded, GradedHistory, Opinion } from './grade.ts'
import { cautionsFor } from './cautions.ts'
import { deadlineOf } from './deadline.ts'
import { weighFindings, type HeldFinding } from './findings.ts'
import { vibrationOnset } from './onset.ts'
import { hasWorsened } from './overrule.ts'
import { clockTimeOf, worstOf } from './rule.ts'
import { disagreementOf, sourcesOf, type Evidence, type SourceReading } from './sources.ts'
import { weighTemperature } from './temperature.ts'
import { presentLife, vibrationOpinions } from './vibration.ts'
import { causeOf, reasonFor, whyNoLevel } from './words.ts'

/** How bad an asset is now, what is wrong, and what to do by when. */
export interface Verdict {
  /** The overrule's, where there is one. Null where nothing trustworthy says; see `reasons`. */
  level: Level | null
  /** What is wrong, in a few words. Null where nothing is. */
  cause: string | null
  /** With the plant's own deadline. */
  action: string | null
  /** When the level was first reached, and the work's date. Null where normal or undated. */
  since: number | null
  dueBy: number | null
  /** The model's confidence, where the level is the model's. */
  confidence: number | null
  condition: string | null
  /** The confident ones, strongest first, each with its evidence and its own action. */
  findings: HeldFinding[]
  /** The machine was stopped when last measured; the level is from when it last ran. */
  stopped: boolean
  /** The latest measurement of the running machine, and the frame that the temperature is from. */
  measurementId: number | null
  frameId: number | null
  /** An overrule comes first. */
  reasons: string[]
  sources: SourceReading[]
  disagreement: string | null
  /** What should make the reader careful. */
  cautions: string[]
  /** `measured` is the level that it replaces. */
  overrule: { note: string; time: number; measured: Level | null } | null
  /** There is one that a worsening has set aside. */
  overruleLapsed: boolean
}

/**
 * The worst level that any trustworthy source gives in two of the last three measurements since the
 * last repair. It diagnoses records and compares frames, so the main process calls it through a job.
 * `asOf` is when a history that was cut short ends; null is now.
 */
export function verdictOf(
  workspace: Workspace,
  history: GradedHistory,
  asOf: number | null = null,
): Verdict {
  const assetId = history.asset.id
  const { all, running, last, latest } = presentLife(history)
  const findings = weighFindings(workspace, history, running)
  const temperature = weighTemperature(workspace, assetId, all)
  const evidence = { history, running, findings, temperature }
  const held = opinionsHeld(evidence)
  const worst = worstOf(held)
  const measured = worst?.level ?? null
  const sources = sourcesOf(evidence)
  const stored = overruleAt(workspace, assetId, asOf)
  const { overrule, lapsed } = overruleOf(stored, measured, sources, evidence)

  const level = overrule?.level ?? measured
  const since = level ? (onsetOf(level, held, evidence) ?? overrule?.time ?? null) : null
  const condition = conditionOf(latest)
  const modelIds = TARGETS.flatMap((target) => activeModelId(workspace, assetId, target) ?? [])
  const models = {
    hasModel: modelIds.length > 0,
    isUntested: modelIds.some((id) => isUntestedHere(workspace, id)),
  }
  const raised = held.filter((opinion) => opinion.level > 0)
  return {
    level,
    cause: causeOf(raised, condition, evidence),
    ...deadlineOf({ level, since }, plantSettings(workspace)),
    since,
    confidence: overrule ? null : (worst?.confidence ?? null),
    condition,
    findings: findings.findings,
    stopped: last?.stopped ?? false,
    measurementId: (latest ?? temperature.opinion?.of)?.id ?? null,
    frameId: temperature.opinion?.rise.frameId ?? null,
    reasons: [
      ...(overrule ? [`${overruled(overrule)}: “${overrule.note}”.`] : []),
      ...(worst ? held.map((one) => reasonFor(one, evidence)) : [whyNoLevel(evidence)]),
    ],
    sources,
    disagreement: disagreementOf(sources),
    cautions: [
      ...(lapsed
        ? [`${overruled(lapsed)}, but the machine has worsened since, so that no longer holds.`]
        : []),
      ...cautionsFor(evidence, { level: measured, condition, ...models, last, latest }),
    ],
    overrule: overrule && { note: overrule.note, time: overrule.time, measured },
    overruleLapsed: lapsed !== null,
  }
}

const overruled = ({ level, time }: { level: Level; time: number }) =>
  `Overruled to ${LEVELS[level].name} by the engineer on ${day(time)}`

function opinionsHeld({ history, running, findings, temperature }: Evidence): Opinion[] {
  const held = [
    ...vibrationOpinions(history, running),
    ...(findings.opinion ? [findings.opinion] : []),
  ]
  const warming = temperature.opinion
  // Where vibration is measured, staying cool does not by itself clear a machine.
  const counts = warming && (warming.level > 0 || held.length > 0 || history.sensors.length === 0)
  return counts ? [...held, warming] : held
}

function conditionOf(latest: Graded | undefined): string | null {
  const answer = latest?.answers?.condition
  return (
    latest?.condition ?? (answer && !answer.unfamiliar ? (answer.answer as string | null) : null)
  )
}

/** A repair ends an overrule. A worsening sets aside one that would hide it. */
function overruleOf(
  stored: Overrule | null,
  measured: Level | null,
  sources: SourceReading[],
  evidence: Evidence,
) {
  const { events } = evidence.history
  const repairId = events.findLast(({ kind }) => kind === 'repair')?.id ?? null
  if (!stored || stored.seen.repairId !== repairId) return { overrule: null, lapsed: null }
  const hides = (measured ?? 0) > stored.level && hasWorsened(stored, sources, evidence)
  return hides ? { overrule: null, lapsed: stored } : { overrule: stored, lapsed: null }
}

/** The earliest clock time from which any source that now gives `level` has given it. */
function onsetOf(level: Level, held: Opinion[], evidence: Evidence): number | null {
  const times = held
    .filter((opinion) => opinion.level >= level && clockTimeOf(opinion.of) !== null)
    .flatMap((opinion) => {
      const first =
        opinion.source === 'finding'
          ? evidence.findings.onset()
          : opinion.source === 'temperature'
            ? evidence.temperature.onset(level)
            : vibrationOnset(evidence.running, opinion, level)
      return clockTimeOf(first) ?? clockTimeOf(opinion.of)!
    })
  return times.length > 0 ? Math.min(...times) : null
}
