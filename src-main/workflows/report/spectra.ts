import type { PlacedFinding } from '../../health/asset-state.ts'
import { clockTimeOf } from '../../health/reading.ts'
import type { Verdict } from '../../health/verdict.ts'
import { titleOf } from '../../history/browse.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { HealthReport, Plot } from '../../reports/content.ts'
import { figure, shortMoment } from '../../reports/wording.ts'
import { plotPoints } from '../../signal/plot-points.ts'
import { onUserError } from '../../user-error.ts'
import { AS_RECORDED, FAULT_TITLES, USUAL_SPECTRUM, type Quantity } from '../../vocabulary.ts'
import { recordsOf } from '../analysis/records.ts'
import { markedSpectrum, spectrumOf, type Spectrum } from '../analysis/spectrum.ts'
import { diagnoseMeasurement } from '../diagnosis/measurement.ts'
import type { SensorRow } from '../health/views.ts'

/** About one for each point of a printed plot's width. */
const BUCKETS = 440

/** Each finding's marked spectrum, then the spectra of the first of `sensors` that has any. */
export function spectraOf(
  workspace: Workspace,
  sensors: SensorRow[],
  verdict: Verdict,
): Pick<HealthReport, 'findings' | 'spectra' | 'limits'> {
  const findings = verdict.findings.map((finding) => ({
    ...finding,
    spectrum: findingPlot(workspace, finding),
  }))
  for (const sensor of sensors) {
    const { records } = recordsOf(workspace, sensor.measurementId)
    const record = records.find((one) => one.sensor === sensor.name && !one.flaw)
    if (!record) continue
    const spectra = comparedPlots(workspace, sensor, record)
    return { findings, spectra, limits: limitsOf(workspace, sensor.measurementId, verdict) }
  }
  return { findings, spectra: [], limits: [] }
}

/** Null where the record's samples are no longer kept. */
const ifKept = <Result>(work: () => Result) => onUserError(work, () => null)

function findingPlot(workspace: Workspace, finding: PlacedFinding) {
  const spectrum = ifKept(() => markedSpectrum(workspace, finding, finding.evidence))
  if (!spectrum) return null
  const name = nameOf(workspace, 'Measured', finding.measurementId)
  return plotOf(spectrum, [lineOf(spectrum, name)], spectrum.marks)
}

function comparedPlots(
  workspace: Workspace,
  { name: sensor, measurementId: latestId, baselineId }: SensorRow,
  record: ReturnType<typeof recordsOf>['records'][number],
): Plot[] {
  const earlierId = baselineId === latestId ? null : baselineId
  const quantities: (Quantity | null)[] =
    record.quantity === 'acceleration' ? [null, 'velocity'] : [null]
  return quantities.flatMap((quantity, at) => {
    const request = { sensor, display: { ...AS_RECORDED, quantity }, settings: USUAL_SPECTRUM }
    const take = (measurementId: number) =>
      ifKept(() => spectrumOf(workspace, { ...request, measurementId }))
    const spectrum = take(latestId)
    if (!spectrum) return []
    const lines = [lineOf(spectrum, nameOf(workspace, 'Latest', latestId))]
    const before = earlierId === null ? null : take(earlierId)
    if (before) {
      lines.push({ ...lineOf(before, nameOf(workspace, 'Baseline', earlierId!)), faint: true })
    }
    // Only on the last, where they lie furthest apart.
    const markers = at === quantities.length - 1 ? record.markers : []
    const marks = markers.map(({ label, hz }) => ({ label: label || 'Shaft', hz }))
    const plot = plotOf(spectrum, lines, marks)
    const note = plot.marks.length > 0 ? ' These come from the set-up, and are no findings.' : ''
    return {
      ...plot,
      title: `Spectrum of ${spectrum.shown.name} at ${sensor}`,
      caption: `${plot.caption}${note}`,
    }
  })
}

function nameOf(workspace: Workspace, role: string, measurementId: number): string {
  const time = clockTimeOf(titleOf(workspace, measurementId))
  return `${role}, ${time === null ? 'undated' : shortMoment(time)}`
}

function lineOf({ amplitudes, firstHz, stepHz }: Spectrum, name: string): Plot['lines'][number] {
  return {
    name,
    points: plotPoints(amplitudes, BUCKETS).map((line) => [
      firstHz + line * stepHz,
      amplitudes[line],
    ]),
  }
}

function plotOf(spectrum: Spectrum, lines: Plot['lines'], marks: { label: string; hz: number }[]) {
  const { shown, bandHz, caption, stepHz } = spectrum
  const name = bandHz ? 'Envelope' : shown.name[0].toUpperCase() + shown.name.slice(1)
  const highestHz = spectrum.firstHz + stepHz * spectrum.lines
  const within = marks.filter(({ hz }) => hz <= highestHz)
  const told = within.map(({ label, hz }) => `${label} ${figure(hz, 4)} Hz`).join('; ')
  return {
    title: '',
    x: { kind: 'frequency', title: 'Frequency (Hz)', range: [0, highestHz] },
    y: { title: `${name} (${shown.unit} RMS)` },
    lines,
    limits: [],
    marks: within.map(({ label, hz }) => ({ label, x: hz })),
    caption: `${caption}.${told && ` Marked: ${told}.`}`,
  } satisfies Plot
}

/** What the latest diagnosis leaves open, and what it suspects without settling it. */
function limitsOf(workspace: Workspace, measurementId: number, verdict: Verdict): string[] {
  const { sensors } = diagnoseMeasurement(workspace, measurementId)
  const suspected = sensors.flatMap(({ sensor, findings }) =>
    findings
      .filter(({ fault }) => !verdict.findings.some((held) => held.fault === fault))
      .map(({ fault }) => `${FAULT_TITLES[fault]} at ${sensor}`),
  )
  const limits = Map.groupBy(
    sensors.flatMap(({ sensor, limits }) => limits.map((text) => ({ sensor, text }))),
    ({ text }) => text,
  )
  return [
    ...(suspected.length > 0
      ? [`Also seen, but too weakly or too seldom to count: ${suspected.join('; ')}.`]
      : []),
    ...[...limits].map(([text, at]) => `At ${at.map(({ sensor }) => sensor).join(', ')}: ${text}`),
  ]
}
