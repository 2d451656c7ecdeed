import { UserError } from '../user-error.ts'
import { SCALINGS, WINDOWS, type Scaling, type Spectrum, type WindowName } from '../vocabulary.ts'
import { quote } from './number.ts'
import { chooseChannels, isPoint, nameAfterPoint, type FileReading } from './reading.ts'
import type { Heading, OpenedFile, ScaledHeading } from './recording.ts'

/** Lines of amplitude at evenly spaced frequencies, as a file gives them. */
export interface OpenedSpectra extends Pick<
  OpenedFile,
  | 'format'
  | 'origin'
  | 'time'
  | 'rpm'
  | 'yearLast'
  | 'statedDate'
  | 'timeDoubt'
  | 'whyUndated'
  | 'notes'
> {
  headings: ScaledHeading[]
  /** As the file spells it. */
  window: string | null
  read(wanted: Heading[]): { firstHz: number; stepHz: number; lines: Float32Array[] }
}

const WINDOW_SPELLINGS: Record<WindowName, RegExp> = {
  hann: /^(von ?)?hann(ing)?$/i,
  hamming: /^hamming$/i,
  'flat-top': /^flat[-_ ]?top$/i,
  rectangular: /^(rect(angular|angle)?|rechteck|uniform|boxcar|none|off|no)$/i,
}

/** Under a Hann window a line's two neighbours add up to the line itself, or more. */
const NARROWER_THAN_HANN = 0.5

export const parseWindow = (text: string | null) =>
  (Object.keys(WINDOWS) as WindowName[]).find((name) =>
    WINDOW_SPELLINGS[name].test(text?.replace(/ window$/i, '') ?? ''),
  ) ?? null

/** The spectra as RMS amplitudes. `notes` say which window was assumed. */
export function readSpectra(
  opened: OpenedSpectra,
  path: string,
  reading: FileReading,
  shared = false,
) {
  const all = chooseChannels(opened.headings, reading, path, { shared }).filter(isPoint)
  const chosen = reading.sensor ? nameAfterPoint(reading.sensor, all) : all
  if (chosen.length === 0) {
    throw new UserError(
      'The spectrum has no column of amplitudes.',
      'Check which columns are read.',
    )
  }
  const scalings = chosen.map((heading) => settleScaling(heading, reading.scaling))
  const stated = settleWindow(opened.window, reading.window)
  const { firstHz, stepHz, lines } = opened.read(chosen)
  const window = stated ?? (lines.some(isUnwindowed) ? 'rectangular' : 'hann')
  const noiseBandwidth = noiseBandwidthOf(window)
  const spectra = chosen.map(({ name, kind, unit }, at): Spectrum => {
    if (lines[at].some((amplitude) => amplitude < 0)) {
      throw new UserError(
        `"${name}" has values below zero, so it holds no amplitudes.`,
        'Export the magnitudes on a linear scale, and not in dB.',
      )
    }
    const toRms = SCALINGS.rms / SCALINGS[scalings[at]]
    const amplitudes = lines[at].map((amplitude) => amplitude * toRms)
    return { sensor: name, kind, unit, firstHz, stepHz, amplitudes, noiseBandwidth }
  })
  const assumed =
    window === 'hann'
      ? 'Hann was assumed. With no window at all, its overall level would be 22% higher'
      : 'none was assumed, since its highest line is too narrow for one'
  const note = `The spectrum states no window, so ${assumed}. You can state it (--window NAME).`
  return { spectra, notes: [...(opened.notes ?? []), ...(stated ? [] : [note])] }
}

function settleScaling({ name, scaling }: ScaledHeading, stated?: Scaling): Scaling {
  if (scaling && stated && scaling !== stated) {
    throw new UserError(
      `The stated scaling is ${stated}, but the file says ${scaling} for "${name}".`,
      'Leave the scaling out, or correct the file.',
    )
  }
  const settled = scaling ?? stated
  if (settled) return settled
  throw new UserError(
    `The spectrum does not say whether "${name}" holds RMS or peak amplitudes.`,
    `State which (--scaling ${Object.keys(SCALINGS).join('|')}).`,
  )
}

function settleWindow(written: string | null, stated?: WindowName): WindowName | null {
  const own = parseWindow(written)
  if (own && stated && own !== stated) {
    throw new UserError(
      `The stated window is ${stated}, but the file says ${written}.`,
      'Leave the window out, or correct the file.',
    )
  }
  if (!written || own || stated) return own ?? stated ?? null
  throw new UserError(
    `${quote(written)} is not a known window.`,
    `State the nearest of ${Object.keys(WINDOWS).join(', ')} (--window NAME).`,
  )
}

/** In lines, of a window that is a sum of cosines. */
function noiseBandwidthOf(window: WindowName): number {
  const [constant, ...cosines] = WINDOWS[window].terms as readonly number[]
  return 1 + cosines.reduce((sum, term) => sum + term ** 2, 0) / (2 * constant ** 2)
}

function isUnwindowed(lines: Float32Array): boolean {
  let highest = 1
  for (let at = 2; at < lines.length - 1; at++) if (lines[at] > lines[highest]) highest = at
  return lines[highest - 1] + lines[highest + 1] < NARROWER_THAN_HANN * lines[highest]
}
