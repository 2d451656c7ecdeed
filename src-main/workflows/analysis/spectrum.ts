import type { Workspace } from '../../history/workspace.ts'
import { figure } from '../../reports/wording.ts'
import { aWeighting } from '../../signal/a-weighting.ts'
import { envelope } from '../../signal/envelope.ts'
import { highPass } from '../../signal/integrate.ts'
import { lineSpectrum } from '../../signal/line-spectrum.ts'
import { peakLines } from '../../signal/peaks.ts'
import { UserError } from '../../user-error.ts'
import {
  AS_RECORDED,
  SCALINGS,
  spectrumFor,
  USUAL_SPECTRUM,
  WINDOWS,
  type Display,
  type Evidence,
  type SpectrumSettings,
  type Waveform,
} from '../../vocabulary.ts'
import { openRecord, openSpectrum, type RecordRequest } from './open-record.ts'
import { shownAs, type Shown } from './shown-as.ts'

/** Above these, integration leaves nothing to see. Anything else goes up to half the rate. */
const USUAL_RANGES_HZ: Record<string, number> = { velocity: 1000, displacement: 500 }
const USUAL_ENVELOPE_RANGE_HZ = 1000

/** A narrower band has no room for a fault's sidebands, and its filter would ring for seconds. */
const NARROWEST_BAND_HZ = 50

/** More than a cursor will ever snap to. */
const MOST_PEAKS = 500

export interface SpectrumRequest extends RecordRequest {
  display: Display
  settings: SpectrumSettings
}

export type Spectrum = ReturnType<typeof spectrumOf>

/** A spectrum or an envelope spectrum, with the settings that the record really allowed. */
export function spectrumOf(workspace: Workspace, request: SpectrumRequest) {
  const { window, scaling } = request.settings
  const stored = request.settings.bandHz ? null : openSpectrum(workspace, request)
  const { record, shown, raw, bandHz, lobe } = stored
    ? storedLines(stored, request)
    : linesOfWaveform(openRecord(workspace, request), request)

  const lowHz = shown.integrations > 0 ? Math.max(record.cornerHz, lobe * raw.stepHz) : null
  const amplitudes = Array.from(raw.amplitudes, (amplitude, line) => {
    const gain = SCALINGS[scaling] * gainAt(raw.frequenciesHz[line], shown, lowHz)
    return Math.fround(gain * amplitude)
  })
  // Picked before the gain, whose slope would move them.
  const peaks = peakLines(raw.amplitudes, lobe)
    .map((line) => ({ hz: raw.frequenciesHz[line], amplitude: amplitudes[line] }))
    .filter(({ hz }) => hz >= (lowHz ?? 0))
    .sort((a, b) => b.amplitude - a.amplitude)

  const taken = { stepHz: raw.stepHz, lines: amplitudes.length - 1, averages: raw.averages }
  const facts = { ...taken, window, scaling, bandHz, lowHz }
  return {
    ...facts,
    caption: captionOf(facts, request.settings.lines),
    shown,
    /** Of the sensor's own shaft. */
    shaftHz: record.shaftHz,
    firstHz: stored?.firstHz ?? 0,
    /** Line k lies at `firstHz` + k × `stepHz`. */
    amplitudes,
    /** Highest first. */
    peaks: peaks.slice(0, MOST_PEAKS),
  }
}

function linesOfWaveform(
  record: ReturnType<typeof openRecord>,
  { display, settings }: SpectrumRequest,
) {
  const bandHz = settings.bandHz && bandWithin(record, settings.bandHz)
  // The envelope is of the raw signal: integrating or weighting would take the impacts away.
  const shown = shownAs(record.unit, bandHz ? { ...AS_RECORDED, units: display.units } : display)
  const { samples, rateHz } = bandHz
    ? envelope(record.samples, record.rateHz, { lowHz: bandHz[0], highHz: bandHz[1] })
    : record
  const usualHz = bandHz ? USUAL_ENVELOPE_RANGE_HZ : (USUAL_RANGES_HZ[shown.name] ?? Infinity)
  const raw = lineSpectrum(samples, rateHz, { ...settings, maxHz: settings.maxHz ?? usualHz })
  return { record, shown, raw, bandHz, lobe: WINDOWS[settings.window].lobe }
}

/** The instrument chose the lines, the window and the averages. */
function storedLines(
  record: NonNullable<ReturnType<typeof openSpectrum>>,
  { display, settings }: SpectrumRequest,
) {
  const { firstHz, stepHz, noiseBandwidth } = record
  const count = Math.floor(((settings.maxHz ?? Infinity) - firstHz) / stepHz) + 1
  const amplitudes = record.amplitudes.slice(0, Math.max(2, count)).map((rms) => rms / SCALINGS.rms)
  const frequenciesHz = Float64Array.from(amplitudes, (_, line) => firstHz + line * stepHz)
  return {
    record,
    shown: shownAs(record.unit, display),
    raw: { amplitudes, frequenciesHz, stepHz, averages: null },
    bandHz: null,
    lobe: Math.ceil(noiseBandwidth),
  }
}

/** The spectrum that shows a finding's evidence, with the lines to mark on it. */
export function markedSpectrum(workspace: Workspace, record: RecordRequest, evidence: Evidence) {
  const { quantity, ...settings } = spectrumFor(evidence)
  const spectrum = spectrumOf(workspace, {
    ...record,
    display: { ...AS_RECORDED, quantity },
    settings: { ...USUAL_SPECTRUM, ...settings },
  })
  return { ...spectrum, marks: evidence.lines }
}

function gainAt(hz: number, shown: Shown, lowHz: number | null): number {
  if (shown.aWeighted) return aWeighting(hz)
  const passed = lowHz === null ? 1 : highPass(hz, lowHz)
  return passed && (passed * shown.factor) / (2 * Math.PI * hz) ** shown.integrations
}

function bandWithin({ rateHz }: Waveform, [lowHz, wantedHz]: [number, number]): [number, number] {
  const highHz = Math.min(wantedHz, rateHz / 2)
  if (highHz - lowHz >= NARROWEST_BAND_HZ) return [lowHz, highHz]
  throw new UserError(
    `There is no envelope of the band from ${figure(lowHz, 6)} to ${figure(wantedHz, 6)} Hz in a record sampled at ${figure(rateHz, 6)} Hz.`,
    `Choose one at least ${NARROWEST_BAND_HZ} Hz wide, below ${figure(rateHz / 2, 6)} Hz.`,
  )
}

function captionOf(
  facts: Pick<SpectrumSettings, 'window' | 'lines' | 'bandHz'> & {
    stepHz: number
    /** Null for an instrument's own spectrum. */
    averages: number | null
    lowHz: number | null
  },
  wantedLines: number,
): string {
  const { window, lines, stepHz, averages, bandHz, lowHz } = facts
  // Rounding the segment to whole samples can cost a line.
  const isCut = averages !== null && lines < wantedLines - 1
  return [
    bandHz && `Envelope of ${bandHz.map((hz) => figure(hz, 5)).join('–')} Hz`,
    averages === null ? 'As the instrument took it' : `${WINDOWS[window].title} window`,
    `${lines} lines of ${figure(stepHz)} Hz${isCut ? ' (the record allows no more)' : ''}`,
    averages === 1 ? '1 average' : averages && `${averages} averages`,
    lowHz && `integrated above ${figure(lowHz)} Hz`,
  ]
    .filter(Boolean)
    .join(' · ')
}
