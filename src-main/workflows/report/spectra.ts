import { clockTimeOf } from '../../health/reading.ts'
import type { Verdict } from '../../health/verdict.ts'
import { keptRecord } from '../../history/browse.ts'
import { recordOf } from '../../history/measurements.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { HealthReport, Plot } from '../../reports/content.ts'
import { figure, shortMoment } from '../../reports/wording.ts'
import { plotPoints } from '../../signal/plot-points.ts'
import { indexOfLargest } from '../../signal/statistics.ts'
import { onUserError } from '../../user-error.ts'
import { AS_RECORDED, FAULT_TITLES, USUAL_SPECTRUM, type Quantity } from '../../vocabulary.ts'
import { recordsOf } from '../analysis/records.ts'
import { markedSpectrum, spectrumOf, type Spectrum } from '../analysis/spectrum.ts'
import { diagnoseMeasurement } from '../diagnosis/measurement.ts'
import { gradingSensors } from '../survey.ts'
import type { Comparison } from './values.ts'

/** About one for each point of a printed plot's width. */
const BUCKETS = 440

/** Each finding's marked spectrum, then the spectra of the sensor that has risen most. */
export function spectraOf(
  workspace: Workspace,
  history: GradedHistory,
  comparison: Comparison | null,
  verdict: Verdict,
): Pick<HealthReport, 'findings' | 'spectra' | 'limits'> {
  const findings = [...Map.groupBy(verdict.findings, ({ fault }) => fault).values()].map(
    (alike) => ({
      ...alike[0],
      sensors: alike.map(({ sensor }) => sensor),
      spectrum: findingPlot(workspace, history, alike[0]),
    }),
  )
  if (!comparison) return { findings, spectra: [], limits: [] }
  return {
    findings,
    spectra: comparedPlots(workspace, leadSensor(history, comparison.latest), comparison),
    limits: limitsOf(workspace, comparison.latest, verdict),
  }
}

function leadSensor(history: GradedHistory, latest: Graded): string {
  const names = gradingSensors(history).map(({ name }) => name)
  const usual = history.lives[latest.life].running.rms
  const rises = names.map((name) => {
    const record = recordOf(latest, name)
    return record && !record.flaw ? record.rms / (usual[name] ?? Infinity) : record ? -1 : -2
  })
  return names[indexOfLargest(rises)]
}

/** Null where the record's samples are no longer kept. */
const ifKept = <Result>(work: () => Result) => onUserError(work, () => null)

function findingPlot(workspace: Workspace, history: GradedHistory, finding: HeldFinding) {
  const spectrum = ifKept(() => markedSpectrum(workspace, finding, finding.evidence))
  if (!spectrum) return null
  const of = history.measurements.find(({ id }) => id === finding.measurementId)!
  return plotOf(spectrum, [lineOf(spectrum, 'Measured', of)], spectrum.marks)
}

function comparedPlots(workspace: Workspace, sensor: string, comparison: Comparison): Plot[] {
  const { latest } = comparison
  const record = recordsOf(workspace, latest.id).records.find((one) => one.sensor === sensor)
  if (!record?.kept) return []
  const baseline = comparison.baseline.filter(
    (one) => one !== latest && recordOf(one, sensor)?.flaw === null,
  )
  const isKept = ({ id }: Graded) => keptRecord(workspace, id, sensor)
  const earlier = baseline.slice(baseline.length >> 1).find(isKept) ?? baseline.findLast(isKept)

  const quantities: (Quantity | null)[] =
    record.quantity === 'acceleration' ? [null, 'velocity'] : [null]
  return quantities.flatMap((quantity, at) => {
    const request = { sensor, display: { ...AS_RECORDED, quantity }, settings: USUAL_SPECTRUM }
    const take = ({ id }: Graded) => spectrumOf(workspace, { ...request, measurementId: id })
    const spectrum = ifKept(() => take(latest))
    if (!spectrum) return []
    const before = earlier && ifKept(() => take(earlier))
    const lines = [
      lineOf(spectrum, 'Latest', latest),
      ...(before ? [{ ...lineOf(before, 'Baseline', earlier), faint: true }] : []),
    ]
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

function lineOf(
  { amplitudes, firstHz, stepHz }: Spectrum,
  name: string,
  of: Graded,
): Plot['lines'][number] {
  const time = clockTimeOf(of)
  return {
    name: time === null ? `${name}, undated` : `${name}, ${shortMoment(time)}`,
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
function limitsOf(workspace: Workspace, latest: Graded, verdict: Verdict): string[] {
  const { sensors } = diagnoseMeasurement(workspace, latest.id)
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
