import { actionFor, DAY_MS, daysAllowed, type Level, type PlantSettings } from '../../vocabulary.ts'

/** Apart from the rest of a verdict, so that a stored one follows a change of the deadlines. */
export function deadlineOf(
  { level, since }: { level: Level | null; since: number | null },
  settings: PlantSettings,
) {
  const days = level === null ? null : daysAllowed(level, settings)
  return {
    action: level === null ? null : actionFor(level, settings),
    dueBy: days === null || since === null ? null : since + days * DAY_MS,
  }
}
