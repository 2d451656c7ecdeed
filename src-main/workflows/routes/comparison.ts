import { isOverall } from '../../health/limits.ts'
import { listSensors } from '../../history/assets.ts'
import { titleOf } from '../../history/browse.ts'
import { loadIntactWaveform, loadSpectrum } from '../../history/measurements.ts'
import { lastSoundGrade, readingsAt } from '../../history/routes/walk-readings.ts'
import type { Workspace } from '../../history/workspace.ts'
import { unitName } from '../../reports/wording.ts'
import { amplitudeSpectrum } from '../../signal/spectrum.ts'
import {
  HIGH_FREQUENCY_HZ,
  inShownOrder,
  indicatorFacts,
  indicatorUnit,
  unitFactor,
  UNITS,
} from '../../vocabulary.ts'
import type { IndicatorGrade, Level, RoutePoint, Spectrum, Unit } from '../../vocabulary.ts'

/** Beside the overall values. Any other indicator shows only where it is raised. */
const ALWAYS_SHOWN = ['impacts', 'temperature', 'current']
const MOST_FIGURES = 5

/** Velocity is read from here up, as in the standard; below, it is mostly the sensor's noise. */
const LOWEST_VELOCITY_HZ = 5

export type Comparison = ReturnType<typeof compareReading>

/** A point's reading in a measurement, beside its last sound one. */
export function compareReading(
  workspace: Workspace,
  point: RoutePoint,
  where: { measurementId: number; sensorId: number },
  { level, indicators }: { level: Level | null; indicators: IndicatorGrade[] },
) {
  const sensor = listSensors(workspace, point.assetId).find(({ id }) => id === where.sensorId)!
  const last = lastSoundGrade(workspace, point, where.measurementId)
  const figures = telling(indicators).map(({ indicator, value, level }) => ({
    title: indicatorFacts(indicator).title,
    unit: unitName(indicatorUnit(indicator, sensor.unit)),
    now: value,
    last: last?.indicators.find((one) => one.indicator === indicator)?.value ?? null,
    level,
  }))
  const now = spectrumAt(workspace, where.measurementId, sensor.id)
  const before = last && spectrumAt(workspace, last.measurementId, sensor.id)
  return {
    level,
    figures,
    lastTime: last && !titleOf(workspace, last.measurementId).spaced ? last.time : null,
    spectra: now ? plotsOf(now, before) : [],
  }
}

const inOrder = (indicators: IndicatorGrade[]) =>
  inShownOrder(indicators.map(({ indicator }) => indicator)).map((name) =>
    indicators.find(({ indicator }) => indicator === name)!,
  )

function telling(indicators: IndicatorGrade[]): IndicatorGrade[] {
  const { main = [], others = [] } = Object.groupBy(inOrder(indicators), ({ indicator }) =>
    isOverall(indicator) || ALWAYS_SHOWN.includes(indicator) ? 'main' : 'others',
  )
  const raised = others.filter(({ level }) => level).sort((a, b) => b.level! - a.level!)
  return [...main, ...raised].slice(0, MOST_FIGURES)
}

/** The first of a reading's values, such as its velocity. */
export function mainValue(indicators: IndicatorGrade[], sensorUnit: Unit) {
  const [main] = inOrder(indicators)
  if (!main) return null
  return { value: main.value, unit: unitName(indicatorUnit(main.indicator, sensorUnit)) }
}

type Lines = Pick<Spectrum, 'unit' | 'firstHz' | 'stepHz' | 'amplitudes'>

/** In RMS. */
function spectrumAt(workspace: Workspace, measurementId: number, sensorId: number): Lines | null {
  const { waveformId, hasSamples, spectrumId } = readingsAt(workspace, measurementId, sensorId)
  const waveform = hasSamples ? loadIntactWaveform(workspace, waveformId!) : null
  if (!waveform) return spectrumId === null ? null : loadSpectrum(workspace, spectrumId)
  const { stepHz, amplitudes } = amplitudeSpectrum(waveform.samples, waveform.rateHz, {
    maxLines: 8192,
  })
  const rms = amplitudes.map((peak) => peak / Math.SQRT2)
  return { unit: waveform.unit, firstHz: 0, stepHz, amplitudes: rms }
}

/** Shaft faults show in the velocity, and bearing wear in the acceleration. */
function plotsOf(now: Lines, last: Lines | null) {
  const isMotion = UNITS[now.unit].kind === 'vibration'
  const plots: [name: string, unit: Unit, maxHz: number][] = isMotion
    ? [
        ['Velocity', 'mm/s', HIGH_FREQUENCY_HZ],
        ['Acceleration', 'g', Infinity],
      ]
    : [['Spectrum', now.unit, Infinity]]
  return plots.map(([name, unit, maxHz]) => ({
    name,
    unit: `${unitName(unit)} RMS`,
    now: curveIn(unit, now, maxHz)!,
    last: last && curveIn(unit, last, maxHz),
  }))
}

function curveIn(unit: Unit, { unit: own, firstHz, stepHz, amplitudes }: Lines, maxHz: number) {
  const direct = unitFactor(own, unit)
  if (direct === null && [own, unit].some((one) => UNITS[one].kind !== 'vibration')) return null
  const toUnit = UNITS[own].toSi / UNITS[unit].toSi
  function factorAt(hz: number): number {
    if (direct !== null) return direct
    if (unit === 'g') return toUnit * 2 * Math.PI * hz
    return hz < LOWEST_VELOCITY_HZ ? 0 : toUnit / (2 * Math.PI * hz)
  }
  const count = Math.min(amplitudes.length, Math.max(0, Math.floor((maxHz - firstHz) / stepHz) + 1))
  const values = Array.from(amplitudes.subarray(0, count), (amplitude, line) =>
    Number((amplitude * factorAt(firstHz + line * stepHz)).toPrecision(3)),
  )
  return { start: firstHz, step: stepHz, values }
}
