import type { Content } from 'pdfmake'
import { FAULT_TITLES, VERDICT_SOURCES } from '../vocabulary.ts'
import type { Compared, HealthReport, Reading } from './content.ts'
import { plotBlock } from './plots.ts'
import { COLOURS, figureColumns, heading, levelCell, NONE, remark } from './style.ts'
import { section, subheading, titledTable, together, type Cell } from './style.ts'
import { clipped, counted, figure, shortMoment, unitName } from './wording.ts'

/** So many sensors fit on a page, whatever their names. */
const MOST_KEPT_TOGETHER = 8

export const sourcesSection = ({ sources }: HealthReport): Content =>
  titledTable(
    heading('What each source says'),
    [['Source', 110], ['Level', 52], ['Reading']],
    sources.map(({ source, level, text }) => [
      VERDICT_SOURCES[source],
      level === null ? { text: NONE, alignment: 'center' } : levelCell(level),
      { text: clipped(text, 600), color: level === null ? COLOURS.muted : COLOURS.text },
    ]),
  )

export function valuesSection({ values, zones }: HealthReport): Content {
  if (!values) return []
  const { measuredAt, baselineCount, readings } = values
  const when = measuredAt === null ? '' : `Measured ${shortMoment(measuredAt)}. `
  const baseline =
    baselineCount > 0
      ? `Below each value is its baseline, the median of ${counted(baselineCount, 'measurement')}.`
      : 'There is no baseline to compare with.'
  const stack = [
    titledTable(
      heading('Values against the baseline'),
      [
        ['Sensor'],
        ...figureColumns(['RMS', 'RMS ÷ baseline', 'Peak', 'Kurtosis', 'Velocity RMS'], 58),
        ['ISO zone', 34, 'right'],
      ],
      readings.map(readingRow),
    ),
    remark(`${when}${baseline} ${zones}`),
  ]
  return { stack, unbreakable: readings.length <= MOST_KEPT_TOGETHER }
}

function readingRow({ sensor, unit, flaw, zone, ...values }: Reading): Cell[] {
  const [rms, usualRms] = values.rms
  const [name, symbol] = unit === 'unknown' ? [`${sensor} (${unitName(unit)})`, ''] : [sensor, unit]
  return [
    flaw ? `${name}\nNot graded: the record is ${flaw}` : name,
    comparedCell(values.rms, symbol),
    { text: rms !== null && usualRms && !flaw ? `${figure(rms / usualRms)} ×` : NONE, bold: true },
    comparedCell(values.peak, symbol),
    comparedCell(values.kurtosis, ''),
    comparedCell(values.velocityMmPerS, 'mm/s'),
    { text: zone ?? NONE, bold: true },
  ]
}

function comparedCell([latest, baseline]: Compared, unit: string): Cell {
  const shown = (value: number | null) =>
    value === null ? NONE : `${figure(value)} ${unit}`.trim()
  const below = { text: `\n${shown(baseline)}`, color: COLOURS.muted, fontSize: 7.5 }
  return { text: [{ text: shown(latest) }, ...(baseline === null ? [] : [below])] }
}

export function spectraSection({ findings, spectra, limits }: HealthReport): Content {
  const found = findings.map(({ fault, sensors: [sensor, ...others], evidence, spectrum }) => {
    const title = `${FAULT_TITLES[fault]} at ${sensor}`
    const also = others.length > 0 ? ` It also shows at ${others.join(', ')}.` : ''
    const summary = { text: `${evidence.summary}${also}`, fontSize: 9, marginBottom: 3 }
    return spectrum
      ? plotBlock({ ...spectrum, title }, summary)
      : together(subheading(title), summary)
  })
  return section(findings.length > 0 ? 'Findings and spectra' : 'Spectra', [
    ...found,
    ...spectra.map((plot) => plotBlock(plot)),
    ...limits.map(remark),
  ])
}
