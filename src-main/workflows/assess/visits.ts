import { formVisits, type Part } from '../../history/visit-rule.ts'
import type { Capture } from '../../vocabulary.ts'
import type { Planned } from '../import/plan.ts'

/** A manifest's rows for different sensors are one visit, as at import. Gives each visit's parts. */
export function visitsAmong(planned: Planned[]): Planned[][] {
  const names = [...new Set(planned.flat().map(({ sensor }) => sensor?.toLowerCase()))]
  const rowsOf = new Map<Part, Planned>()
  const visitOf = new Map<Planned, Planned[]>()
  for (const rows of planned) {
    const [{ time }] = rows
    if (time === null || rows.some(({ sensor }) => !sensor)) continue
    const slots = rows.map(({ sensor }) => ({
      sensorId: names.indexOf(sensor!.toLowerCase()),
      indicator: null,
    }))
    rowsOf.set(
      { owner: null, time, slots, holds: 'waveforms', complete: false, marks: new Map() },
      rows,
    )
  }
  for (const parts of formVisits([...rowsOf.keys()], 0)) {
    const visit = parts.toSorted((a, b) => a.time - b.time).map((part) => rowsOf.get(part)!)
    for (const rows of visit) visitOf.set(rows, visit)
  }
  // Each row may state its own speed and load, so each is read by itself.
  const apart = (rows: Planned) => (visitOf.has(rows) ? rows.map((row) => [row]) : [rows])
  return [...new Set(planned.map((rows) => visitOf.get(rows) ?? [rows]))].map((visit) =>
    visit.flatMap(apart),
  )
}

/** The first one's time, speed and load stand for the visit. */
export const joined = (captures: Capture[]): Capture => ({
  ...captures[0],
  waveforms: captures.flatMap(({ waveforms }) => waveforms),
  frames: captures.flatMap(({ frames }) => frames),
})
