import type { z } from 'zod'
import type { Failure } from '../user-error.ts'
import { alarms } from './alarms.ts'
import { analysis } from './analysis.ts'
import { assessments } from './assessments.ts'
import { assets } from './assets.ts'
import { detector } from './detector.ts'
import { diagnosis } from './diagnosis.ts'
import { downloads } from './downloads.ts'
import { experiments } from './experiments.ts'
import { health } from './health.ts'
import { imports } from './imports.ts'
import { jobs } from './jobs.ts'
import { labels } from './labels.ts'
import { machine } from './machine.ts'
import { measurements } from './measurements.ts'
import { monitoring } from './monitoring.ts'
import { plant } from './plant.ts'
import type { Procedure } from './procedure.ts'
import { reports } from './reports.ts'
import { backup } from './backup.ts'
import { register } from './register.ts'
import { inbox } from './inbox.ts'
import { feeds } from './feeds.ts'
import { cases } from './cases.ts'
import { photographs } from './photographs.ts'
import { routes } from './routes.ts'
import { review } from './review.ts'
import { survey } from './survey.ts'
import { simulatedPlant } from './simulated-plant.ts'
import { thermal } from './thermal.ts'
import { training } from './training.ts'

export const PROCEDURES = {
  assets,
  imports,
  labels,
  measurements,
  training,
  assessments,
  reports,
  thermal,
  detector,
  diagnosis,
  analysis,
  machine,
  downloads,
  monitoring,
  health,
  alarms,
  plant,
  safekeeping: backup,
  experiments,
  register,
  inbox,
  feeds,
  cases,
  photographs,
  routes,
  review,
  survey,
  simulatedPlant,
  jobs,
}

type Call<Of> =
  Of extends Procedure<infer Schema, infer Result>
    ? z.input<Schema> extends undefined
      ? () => Promise<Awaited<Result>>
      : (input: z.input<Schema>) => Promise<Awaited<Result>>
    : never

/** What every door offers: `api.labels.cluster({ assetId })`. */
export type Api = {
  [Feature in keyof typeof PROCEDURES]: {
    [Name in keyof (typeof PROCEDURES)[Feature]]: Call<(typeof PROCEDURES)[Feature][Name]>
  }
}

/** A call's outcome as it crosses IPC or HTTP. */
export type Reply = { result: unknown } | { failure: Failure & { cancelled: boolean } }

/** What the desktop's preload script puts on `window.millwright`. */
export interface Bridge {
  /** `name` is such as "labels.cluster". */
  call(name: string, input: unknown): Promise<Reply>
  /** Opens the system's dialog. It gives no paths if the user cancels. */
  choosePaths(
    what: 'files' | 'folder' | 'manifest' | 'table' | 'destination' | 'backup',
  ): Promise<string[]>
  /** Where a dropped file or folder lies. It is empty for one that is not on a disk. */
  pathOf(file: File): string
}
