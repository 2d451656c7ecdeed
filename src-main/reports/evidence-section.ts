import type { Content } from 'pdfmake'
import type { HealthReport, Reading } from './content.ts'
import { spectrumPlot, trendPlot } from './plots.ts'
import { heading, remark, table, together } from './style.ts'
import { figure, unitName } from './wording.ts'

const NONE = '–'

export function evidenceSection(report: HealthReport): Content {
  const { plotted, readings, spectra } = report
  const header = [
    'Sensor',
    'RMS',
    'Baseline RMS',
    'Against baseline',
    'Peak',
    'Kurtosis',
    'Velocity\n(mm/s)',
  ]
  return [
    together(heading(`Trend of ${plotted.sensor}`), trendPlot(report)),
    heading('Latest values'),
    table(header, readings.map(readingRow)),
    spectra.latest
      ? together(
          heading(`Spectrum of ${plotted.sensor}`),
          spectrumPlot(report),
          remark(
            `Hann window, lines of ${figure(spectra.latest.stepHz)} Hz, averages: ${spectra.latest.averages}. ${faultFrequencies(report)}`,
          ),
        )
      : [],
  ]
}

function faultFrequencies({ asset: { faultOrders }, rpm }: HealthReport): string {
  if (!faultOrders || !rpm) return ''
  const { bpfo, bpfi, bsf, ftf } = faultOrders
  const orders = { 'outer race': bpfo, 'inner race': bpfi, 'element spin': bsf, cage: ftf }
  const parts = Object.entries(orders).map(
    ([part, order]) => `${part} ${figure((order * rpm) / 60)} Hz`,
  )
  return `The bearing’s fault frequencies at this speed: ${parts.join(', ')}.`
}

function readingRow({ sensor, unit, latest, baselineRms }: Reading): string[] {
  const name = `${sensor} (${unitName(unit)})${latest?.flaw ? `: ${latest.flaw}, not graded` : ''}`
  const shown = (value: number | null | undefined) => (value == null ? NONE : figure(value))
  return [
    name,
    shown(latest?.rms),
    shown(baselineRms),
    latest && baselineRms ? `${(latest.rms / baselineRms).toFixed(1)}×` : NONE,
    shown(latest?.peak),
    shown(latest?.kurtosis),
    shown(latest?.velocityMmPerS),
  ]
}
