import type { Workspace } from '../../history/workspace.ts'
import { memoize } from '../../signal/memoize.ts'
import { CONFIDENT_FINDING, type Finding } from '../../vocabulary.ts'
import { diagnoseMeasurement } from '../diagnosis/measurement.ts'
import type { Graded, GradedHistory, Opinion } from './grade.ts'
import { usableSensors } from '../sensors.ts'
import { firstHolding } from './onset.ts'
import { lastFew } from './rule.ts'
import { unsettled } from './vibration.ts'

export interface HeldFinding extends Finding {
  sensor: string
  /** The latest in which it was found. */
  measurementId: number
}

/** The confident findings of two of each sensor's last three usable records, strongest first. */
export function weighFindings(workspace: Workspace, history: GradedHistory, running: Graded[]) {
  const diagnose = memoize(64, (id: number) => diagnoseMeasurement(workspace, id).sensors)
  const confidentIn = ({ id }: Graded, sensor: string): HeldFinding[] =>
    (diagnose(id).find((one) => one.sensor === sensor)?.findings ?? [])
      .filter(({ confidence }) => confidence >= CONFIDENT_FINDING)
      .map((finding) => ({ ...finding, sensor, measurementId: id }))
  const isUsable = (sensor: string) => (one: Graded) => usableSensors(one, history).includes(sensor)

  const open = unsettled(history, running)
  const findings = history.sensors
    .filter(({ name }) => open.findLast(isUsable(name)))
    .flatMap(({ name }) => {
      const few = lastFew(running.filter(isUsable(name)))
      const found = few.flatMap((one) => confidentIn(one, name))
      return [...Map.groupBy(found, ({ fault }) => fault).values()]
        .filter((repeats) => 2 * repeats.length > few.length)
        .map((repeats) => repeats.at(-1)!)
    })
    .sort((a, b) => b.confidence - a.confidence)

  const strongest = findings.at(0)
  const of = running.findLast(({ id }) => id === strongest?.measurementId)
  const latest = running.at(-1)
  return {
    findings,
    opinion: of ? ({ level: 1, source: 'finding', confidence: null, of } as Opinion) : null,
    /** Why nothing may have been found. */
    limit: latest && diagnose(latest.id).find(({ limits }) => limits.length > 0)?.limits[0],
    onset: () =>
      firstHolding(
        running.slice(0, running.indexOf(of!) + 1).filter(isUsable(strongest!.sensor)),
        (one) => confidentIn(one, strongest!.sensor).length > 0,
      ),
  }
}

export type Findings = ReturnType<typeof weighFindings>
