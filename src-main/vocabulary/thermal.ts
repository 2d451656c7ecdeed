export const ZERO_CELSIUS_K = 273.15

/** kelvin = count × `kelvinPerCount` + `kelvinAtZero` */
export interface LinearScale {
  law: 'linear'
  kelvinPerCount: number
  kelvinAtZero: number
  /** Set where the surface's emissivity is not the one that the camera reckoned with. */
  surface?: { cameraEmissivity: number; emissivity: number; reflectedC: number }
}

/** The surface, and what lies between it and the camera. */
export interface Conditions {
  emissivity: number
  reflectedC: number
  distanceM: number
  airC: number
  /** Relative, as a fraction. */
  humidity: number
  /** Of an inspection window; 1 without one. */
  windowTransmission: number
  windowC: number
}

/** A black body at T kelvin gives the count r1 / (r2 × (exp(b / T) − f)) − o. */
export interface PlanckScale {
  law: 'planck'
  r1: number
  r2: number
  b: number
  f: number
  o: number
  /** How the air absorbs in this camera's band. */
  atmosphere: { x: number; alpha1: number; alpha2: number; beta1: number; beta2: number }
  conditions: Conditions
}

/** How a camera's counts become temperatures. Under either law, a count of 0 has none. */
export type CountScale = LinearScale | PlanckScale

/** What the user puts in place of the conditions that a frame was recorded with. */
export interface Corrections extends Partial<Omit<Conditions, 'windowC'>> {
  /** What a camera was set to that gives finished temperatures, and so does not record it. */
  cameraEmissivity?: number
}

/** All that can be corrected of finished temperatures, and only together. */
export const SURFACE_CORRECTIONS: (keyof Corrections)[] = [
  'emissivity',
  'reflectedC',
  'cameraEmissivity',
]

/** Why a frame shows no scene: `flat` as behind a lens cap, `garbled` as from a failed sensor. */
export type FrameFlaw = 'flat' | 'garbled'

/** A frame and waveforms recorded this close form one measurement. Metal warms far more slowly. */
export const PAIRING_SECONDS = 120

export const CENTIKELVIN: LinearScale = { law: 'linear', kelvinPerCount: 0.01, kelvinAtZero: 0 }

/** Pixels run row by row from the top left. */
interface Picture {
  sensor: string
  width: number
  height: number
  /** The visible-light JPEG that the camera took with it. Only a frame fresh from a file has it. */
  photograph?: Uint8Array
}

/** The camera's own counts, so that the temperatures can be corrected later. */
export interface RadiometricFrame extends Picture {
  counts: Uint16Array
  scale: CountScale
}

/** False colour, three bytes a pixel. It holds no temperatures. */
export interface PaletteFrame extends Picture {
  rgb: Uint8Array
}

export type Frame = RadiometricFrame | PaletteFrame

export const TEMPERATURE_UNITS = ['°C', '°F', 'K'] as const
export type TemperatureUnit = (typeof TEMPERATURE_UNITS)[number]

/** What the user states about thermal files that do not say it themselves. */
export interface FrameReading {
  /** The camera's name as a sensor. */
  sensor?: string
  /** Of a 16-bit TIFF or PNG. */
  kelvinPerCount?: number
  /** Of a grid of temperatures. Stating it also says that a table is such a grid. */
  unit?: TemperatureUnit
}

/** In frame pixels; `x` and `y` are of the top left corner. */
export interface Box {
  x: number
  y: number
  width: number
  height: number
}

/** Turned about its middle, as a region is in the picture of a tilted camera. */
export interface TurnedBox extends Box {
  /** In radians, clockwise as the picture is seen. */
  turn?: number
}

/** A machine part or hot spot that the detector found. */
export interface Region extends Box {
  score: number
}
