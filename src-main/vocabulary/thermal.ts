/** kelvin = count × `kelvinPerCount` + `kelvinAtZero` */
export interface LinearScale {
  law: 'linear'
  kelvinPerCount: number
  kelvinAtZero: number
}

/** How a camera's counts become temperatures. */
export type CountScale = LinearScale

export const CENTIKELVIN: LinearScale = { law: 'linear', kelvinPerCount: 0.01, kelvinAtZero: 0 }

/** Pixels run row by row from the top left. */
interface Picture {
  sensor: string
  width: number
  height: number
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

/** A machine part or hot spot that the detector found. */
export interface Region extends Box {
  score: number
}
