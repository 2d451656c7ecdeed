import { lendFact, nearestMeasurement } from '../../history/readings.ts'
import { factOf } from '../../history/store-values.ts'
import type { Workspace } from '../../history/workspace.ts'
import { countReadings, VISIT_MS, type Capture } from '../../vocabulary.ts'

type Fact = NonNullable<ReturnType<typeof factOf>>

/**
 * For speeds and loads that come in messages of their own, before or after the readings. A
 * measurement that states none takes the nearest within a visit's length.
 */
export function createDutyLog(workspace: Workspace, assetId: number) {
  const latest = new Map<Fact, { time: number; value: number }>()
  const lent = new Map<Fact, { id: number; gap: number }>()

  function offer(fact: Fact, id: number, time: number): void {
    const { value, time: statedAt } = latest.get(fact)!
    const gap = Math.abs(time - statedAt)
    const before = lent.get(fact)
    const replaces = before?.id === id && gap < before.gap
    if (gap <= VISIT_MS && lendFact(workspace, id, fact, value, replaces))
      lent.set(fact, { id, gap })
  }

  return {
    /** False, and does nothing, where the capture holds a reading. */
    take(capture: Capture): boolean {
      const duties = (capture.values ?? []).filter(factOf)
      if (duties.length === 0 || duties.length < countReadings(capture)) return false
      const time = capture.time!
      const nearest = nearestMeasurement(workspace, assetId, time)
      for (const duty of duties) {
        const fact = factOf(duty)!
        latest.set(fact, { time, value: fact === 'load' ? duty.value : Math.abs(duty.value) })
        if (nearest) offer(fact, nearest.id, nearest.time)
      }
      return true
    },

    lend(id: number, time: number): void {
      for (const fact of latest.keys()) offer(fact, id, time)
    },
  }
}
