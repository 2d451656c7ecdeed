import { analysis } from './tasks/analysis.ts'
import { detector } from './tasks/detector.ts'
import { diagnosis } from './tasks/diagnosis.ts'
import { downloads } from './tasks/downloads.ts'
import { experiments } from './tasks/experiments.ts'
import { imports } from './tasks/imports.ts'
import { learning } from './tasks/learning.ts'
import { monitoring } from './tasks/monitoring.ts'
import { plant } from './tasks/plant.ts'
import { reports } from './tasks/reports.ts'
import { backup } from './tasks/backup.ts'
import { register } from './tasks/register.ts'
import { inbox } from './tasks/inbox.ts'
import { cases } from './tasks/cases.ts'
import { routes } from './tasks/routes.ts'
import { survey } from './tasks/survey.ts'
import { simulatedPlant } from './tasks/simulated-plant.ts'
import { thermal } from './tasks/thermal.ts'

/** The work that runs in a child process. Each task loads only the libraries that it needs. */
export const TASKS = {
  ...imports,
  ...learning,
  ...experiments,
  ...reports,
  ...downloads,
  ...detector,
  ...diagnosis,
  ...thermal,
  ...analysis,
  ...monitoring,
  ...backup,
  ...plant,
  ...register,
  ...inbox,
  ...cases,
  ...routes,
  ...survey,
  ...simulatedPlant,
}

export type JobKind = keyof typeof TASKS

type Task<Kind extends JobKind> = Awaited<ReturnType<(typeof TASKS)[Kind]>>
export type TaskInput<Kind extends JobKind> = Parameters<Task<Kind>>[1]
export type TaskResult<Kind extends JobKind> = Awaited<ReturnType<Task<Kind>>>
