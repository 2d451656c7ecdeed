import type { PlacedFinding } from '../../health/asset-state.ts'
import { clockTimeOf } from '../../health/reading.ts'
import type { Verdict } from '../../health/verdict.ts'
import { titleOf } from '../../history/browse.ts'
import type { Workspace } from '../../history/workspace.ts'
import type { HealthReport, Plot } from '../../reports/content.ts'
import { figure, shortMoment } from '../../reports/wording.ts'
import { plotPoints } from '../../signal/plot-points.ts'
import { onUserError } from '../../user-error.ts'
import {
  AS_RECORDED,
  FAULT_TITLES,
  HIGH_FREQUENCY_HZ,
  USUAL_SPECTRUM,
  type Quantity,
} from '../../vocabulary.ts'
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
    const spectra = comparedPlots(workspace, sensor, record, viewsOf(sensor, record, verdict))
    return { findings, spectra, limits: limitsOf(workspace, sensor, verdict) }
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

type SensorRecord = ReturnType<typeof recordsOf>['records'][number]

interface View {
  quantity: Quantity | null
  bandHz: [number, number] | null
  /** With the lines that the set-up gives, where they lie furthest apart. */
  isMarked: boolean
}

/** A raised accelerometer that no finding explains gets its envelope, in which to look for a cause. */
function viewsOf({ level }: SensorRow, record: SensorRecord, { findings }: Verdict): View[] {
  const isAcceleration = record.quantity === 'acceleration'
  const isUnexplained = isAcceleration && Boolean(level) && findings.length === 0
  const views: (View | false)[] = [
    { quantity: null, bandHz: null, isMarked: !isAcceleration },
    isAcceleration && { quantity: 'velocity', bandHz: null, isMarked: true },
    isUnexplained && { quantity: null, bandHz: [HIGH_FREQUENCY_HZ, Infinity], isMarked: true },
  ]
  return views.filter((view) => view !== false)
}

function comparedPlots(
  workspace: Workspace,
  { name: sensor, measurementId: latestId, baselineId }: SensorRow,
  record: SensorRecord,
  views: View[],
): Plot[] {
  const earlierId = baselineId === latestId ? null : baselineId
  return views.flatMap(({ quantity, bandHz, isMarked }) => {
    const settings = { ...USUAL_SPECTRUM, bandHz }
    const request = { sensor, display: { ...AS_RECORDED, quantity }, settings }
    const take = (measurementId: number) =>
      ifKept(() => spectrumOf(workspace, { ...request, measurementId }))
    const spectrum = take(latestId)
    if (!spectrum) return []
    const lines = [lineOf(spectrum, nameOf(workspace, 'Latest', latestId))]
    const before = earlierId === null ? null : take(earlierId)
    if (before) {
      lines.push({ ...lineOf(before, nameOf(workspace, 'Baseline', earlierId!)), faint: true })
    }
    const markers = isMarked ? record.markers : []
    const marks = markers.map(({ label, hz }) => ({ label: label || 'Shaft', hz }))
    const plot = plotOf(spectrum, lines, marks)
    const note = plot.marks.length > 0 ? ' These come from the set-up, and are no findings.' : ''
    return {
      ...plot,
      title: `${bandHz ? 'Envelope spectrum' : `Spectrum of ${spectrum.shown.name}`} at ${sensor}`,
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

/** What the diagnosis of the sensor's latest record leaves open, and what it suspects without settling it. */
function limitsOf(workspace: Workspace, { name, measurementId }: SensorRow, verdict: Verdict) {
  const { sensors } = diagnoseMeasurement(workspace, measurementId)
  const suspected = sensors.flatMap(({ sensor, findings }) =>
    findings
      .filter(({ fault }) => !verdict.findings.some((held) => held.fault === fault))
      .map(({ fault }) => `${FAULT_TITLES[fault]} at ${sensor}`),
  )
  const limits = sensors.find(({ sensor }) => sensor === name)?.limits ?? []
  return [
    ...(suspected.length > 0
      ? [`Also seen, but too weakly or too seldom to count: ${suspected.join('; ')}.`]
      : []),
    ...limits.map((text) => `At ${name}: ${text}`),
  ]
}
