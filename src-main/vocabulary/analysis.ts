import type { Evidence } from './faults.ts'

/** Each is the integral of the one before. */
export const QUANTITIES = ['acceleration', 'velocity', 'displacement'] as const
export type Quantity = (typeof QUANTITIES)[number]

/** The unit of each of `QUANTITIES`. */
export const UNIT_SYSTEMS = {
  metric: ['g', 'mm/s', 'µm'],
  si: ['m/s²', 'mm/s', 'µm'],
  imperial: ['g', 'in/s', 'mil'],
} as const
export type UnitSystem = keyof typeof UNIT_SYSTEMS

/** `terms` are those of a cosine sum, as in SciPy. `lobe` is half the main lobe's width in lines. */
export const WINDOWS = {
  hann: { title: 'Hann', terms: [0.5, 0.5], lobe: 2 },
  hamming: { title: 'Hamming', terms: [0.54, 0.46], lobe: 2 },
  'flat-top': {
    title: 'Flat top',
    terms: [0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368],
    lobe: 5,
  },
  rectangular: { title: 'Rectangular', terms: [1], lobe: 1 },
} as const
export type WindowName = keyof typeof WINDOWS

/** What a sine of amplitude 1 reads. */
export const SCALINGS = { rms: Math.SQRT1_2, peak: 1, 'peak-to-peak': 2 }
export type Scaling = keyof typeof SCALINGS

export const MOST_LINES = 51_200

/** What a record is shown as. Whatever its sensor cannot give is passed over. */
export interface Display {
  /** Null keeps what was recorded, as does a null `units`. */
  quantity: Quantity | null
  units: UnitSystem | null
  aWeighted: boolean
}

export const AS_RECORDED: Display = { quantity: null, units: null, aWeighted: false }

export interface SpectrumSettings {
  /** Null suits the quantity. */
  maxHz: number | null
  lines: number
  window: WindowName
  /** Null takes as many as the record holds. */
  averages: number | null
  scaling: Scaling
  /** The band to demodulate, which makes it an envelope spectrum. */
  bandHz: [low: number, high: number] | null
}

export const USUAL_SPECTRUM: SpectrumSettings = {
  maxHz: null,
  lines: 3200,
  window: 'hann',
  averages: null,
  scaling: 'rms',
  bandHz: null,
}

export const RANGES_HZ = [50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000]

/** The spectrum on which a finding's lines can be seen. */
export function spectrumFor({ spectrum, bandHz, lines }: Evidence) {
  const highestHz = 1.1 * Math.max(0, ...lines.map(({ hz }) => hz))
  return {
    quantity: spectrum === 'envelope' ? null : spectrum,
    bandHz: spectrum === 'envelope' ? bandHz : null,
    maxHz: RANGES_HZ.find((hz) => hz >= highestHz) ?? highestHz,
  }
}
