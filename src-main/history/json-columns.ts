import { z } from 'zod'
import type { Overrule } from '../health/overrule.ts'
import type { Clustering } from '../learning/clustering/clustering.ts'
import type { ModelCard } from '../learning/model-card.ts'
import type { TrainingOptions, TrainingOutcome } from '../learning/training/outcome.ts'
import { PAPERS, type ReportOptions } from '../reports/options.ts'
import {
  CLUSTER_METHODS,
  METHODS,
  SOURCE_KINDS,
  TARGETS,
  type Alarm,
  type Box,
  type Corrections,
  type CountScale,
  type MonitoringSetUp,
  type PlantSettings,
} from '../vocabulary.ts'
import type { LastImport } from './assets.ts'
import type { DetectorTraining } from './detectors.ts'
import type { ExperimentOptions, ExperimentOutcome } from './experiments.ts'
import type { PlantStanding } from './reports.ts'
import { jsonReader } from './stored-json.ts'

// Each schema must pass whatever any released version stored.

/** It may be long, so its elements are not looked at. */
const list = () => z.custom(Array.isArray)
/** JSON holds a result that was not finite as null. */
const result = () => z.number().nullable()
const positive = () => z.number().positive()
const numbers = (...keys: string[]) =>
  z.object(Object.fromEntries(keys.map((key) => [key, z.number()])))

export const parseModelCard = jsonReader<ModelCard>('description of model', () =>
  z.object({
    featureVersion: z.int(),
    target: z.enum(TARGETS),
    classes: z.array(z.union([z.number(), z.string()])),
    sensors: z.array(
      z.object({
        name: z.string(),
        kind: z.string(),
        unit: z.string(),
        settings: z.union([
          numbers('rateHz', 'windowSeconds', 'maxWindows'),
          z.object({ detector: z.string(), radiometric: z.boolean() }),
        ]),
      }),
    ),
    encoding: z.union([
      z.object({ method: z.enum(['spectral', 'joint']), scalers: list() }),
      z.object({ method: z.literal('mvda'), views: list(), references: list() }),
      z.object({ method: z.literal('mvda'), cnns: list() }),
    ]),
    calibration: z.object({ complete: result(), partial: result() }),
    familiar: list(),
    exceptions: list().optional(),
    running: z.object({}),
  }),
)

export const parseRunOptions = jsonReader<TrainingOptions>('recipe of run', () =>
  z.object({
    target: z.enum(TARGETS),
    method: z.enum(METHODS).optional(),
    sensors: z.array(z.string()).optional(),
  }),
)

export const parseRunOutcome = jsonReader<TrainingOutcome | null>('outcome of run', () =>
  z
    .object({
      method: z.enum(METHODS),
      classes: list(),
      classCounts: list(),
      sensors: list(),
      meaning: z.string(),
      results: z.array(
        z.object({ method: z.enum(METHODS), accuracy: result(), confusion: list() }),
      ),
      curves: list(),
    })
    .nullable(),
)

export const parseExperimentOptions = jsonReader<ExperimentOptions>('recipe of experiment', () =>
  z.object({ target: z.enum(TARGETS), compare: z.enum(['modalities', 'optimizers']) }),
)

export const parseExperimentOutcome = jsonReader<ExperimentOutcome>('outcome of experiment', () =>
  z.object({
    classes: list(),
    variants: z.array(z.object({ name: z.string(), accuracy: result(), curve: list() })),
    conclusion: z.string(),
    meaning: z.string(),
  }),
)

export const parseClustering = jsonReader<Clustering>('clustering of asset', () =>
  z.object({
    method: z.enum(CLUSTER_METHODS),
    sensors: list(),
    centres: z.array(result()),
    boundaries: z.array(result()).length(3),
    dragged: z.array(z.number()).length(3).nullable(),
    baseline: numbers('fromId', 'toId').nullable(),
    notes: list(),
    scores: list(),
  }),
)

const corrections = () => z.record(z.string(), z.number())
export const parseAssetCorrections = jsonReader<Corrections>(
  'thermal correction of asset',
  corrections,
)
export const parseFrameCorrections = jsonReader<Corrections>('correction of frame', corrections)

export const parseScale = jsonReader<CountScale>('temperature scale of frame', () =>
  z.discriminatedUnion('law', [
    numbers('kelvinPerCount', 'kelvinAtZero').extend({ law: z.literal('linear') }),
    numbers('r1', 'r2', 'b', 'f', 'o').extend({
      law: z.literal('planck'),
      atmosphere: z.record(z.string(), result()),
      conditions: z.record(z.string(), result()),
    }),
  ]),
)

export const parseBoxes = jsonReader<Box[]>('list of boxes on frame', () =>
  z.array(numbers('x', 'y', 'width', 'height')),
)

export const parseDetectorTraining = jsonReader<DetectorTraining>('training of the detector', () =>
  numbers('time', 'pictures', 'boxes').extend({ folder: z.string().nullable() }),
)

/** A key that is absent has its default. */
export const parseMonitoringSetUp = jsonReader<Partial<MonitoringSetUp>>(
  'monitoring set-up of asset',
  () =>
    z
      .object({
        sources: z.array(z.object({ kind: z.enum(Object.keys(SOURCE_KINDS)) })),
        recordSeconds: positive(),
        intervalSeconds: z.number().nonnegative(),
        points: z.array(z.string()),
        publish: z.object({ url: z.string(), topic: z.string() }).nullable(),
        thinning: z.object({ afterDays: positive(), keepEveryHours: positive() }).nullable(),
        reserveMegabytes: z.number(),
      })
      .partial(),
)

export const parsePlantSettings = jsonReader<Partial<PlantSettings>>('set of deadlines', () =>
  z
    .object({ mildDays: positive(), moderateDays: positive(), measureEveryDays: positive() })
    .partial(),
)

export const parseLastImport = jsonReader<LastImport>('last import of asset', () =>
  z.object({
    reading: z.object({
      rateHz: positive().optional(),
      channels: z.array(z.object({ source: z.string(), name: z.string() })).optional(),
    }),
    intervalSeconds: positive().optional(),
  }),
)

export const parseAcknowledgement = jsonReader<Alarm['acknowledged']>(
  'acknowledgement of alarm',
  () => z.object({ by: z.string(), at: z.number(), why: z.string() }).nullable(),
)

export const parseOverruleSeen = jsonReader<Overrule['seen']>('overrule of asset', () =>
  z.object({
    sources: z.array(z.object({ source: z.string(), level: z.int().nullable() })),
    findings: z.array(z.string()),
    repairId: z.int().nullable(),
  }),
)

export const parsePlantStanding = jsonReader<PlantStanding>('list of cases in report', () =>
  numbers('asOf', 'lastNumber').extend({ open: z.array(numbers('number', 'level')) }),
)

export const parseReportOptions = jsonReader<ReportOptions>('description of report', () =>
  z.object({
    from: z.string().optional(),
    to: z.string().optional(),
    paper: z.enum(Object.keys(PAPERS)),
    comments: z.string(),
    recommendations: z.string(),
  }),
)
