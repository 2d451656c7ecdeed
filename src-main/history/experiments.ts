import type { CurvePoint, TrainingOptions } from '../learning/training/outcome.ts'
import type { Scores } from '../learning/training/scores.ts'
import { parseExperimentOptions, parseExperimentOutcome } from './json-columns.ts'
import type { Workspace } from './workspace.ts'

export interface ExperimentOptions extends Pick<
  TrainingOptions,
  'target' | 'sensors' | 'folds' | 'seed' | 'preset' | 'epochs'
> {
  compare: 'modalities' | 'optimizers'
}

/** The mean over the folds, and their standard deviation. */
export type Spread = [mean: number, deviation: number]

/** One look at every fold's network. */
export type CurveBand = { epoch: number } & Record<
  Exclude<keyof CurvePoint, 'fold' | 'epoch'>,
  Spread | null
>

/** The scores are over every fold's tested measurements together. */
export interface VariantResult extends Scores {
  name: string
  sensors: string[]
  learningRate: number
  foldAccuracies: number[]
  /** The standard deviation of `foldAccuracies`. */
  deviation: number
  seconds: number
  curve: CurveBand[]
}

export interface ExperimentOutcome {
  classes: (number | string)[]
  /** The first is what Millwright does by default: fusion, or Adam. */
  variants: VariantResult[]
  /** How many measurements. Without it, the variants' own counts stand in. */
  tested?: number
  /** In plain words: how the first fared against the best of the others. */
  conclusion: string
  meaning: string
}

export interface Experiment {
  id: number
  startedAt: number
  seconds: number
  options: ExperimentOptions
  outcome: ExperimentOutcome
}

export function saveExperiment(
  workspace: Workspace,
  assetId: number,
  experiment: Omit<Experiment, 'id'>,
): Experiment {
  const { startedAt, seconds, options, outcome } = experiment
  const { lastInsertRowid } = workspace
    .sql('INSERT INTO experiments VALUES (NULL, ?, ?, ?, ?, ?)')
    .run(assetId, startedAt, seconds, JSON.stringify(options), JSON.stringify(outcome))
  return { id: Number(lastInsertRowid), ...experiment }
}

/** Newest first. */
export function listExperiments(workspace: Workspace, assetId: number): Experiment[] {
  return workspace
    .sql<Omit<Experiment, 'options' | 'outcome'> & { options: string; outcome: string }>(
      `SELECT id, started_at AS startedAt, seconds, options, outcome
       FROM experiments WHERE asset_id = ? ORDER BY id DESC`,
    )
    .all(assetId)
    .map((row) => ({
      ...row,
      options: parseExperimentOptions(row.options, row.id),
      outcome: parseExperimentOutcome(row.outcome, row.id),
    }))
}
