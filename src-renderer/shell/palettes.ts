const dark = {
  page: '#14181d',
  rail: '#0f1216',
  panel: '#1b2027',
  raised: '#252c35',
  line: '#2e3640',
  edge: '#46515f',
  ink: '#e8ecf1',
  muted: '#9ba7b5',
  accent: '#62a8f7',
  second: '#c79bf2',
  warning: '#f0c35a',
  overlay: '#ff8a3d',
}

export type Palette = typeof dark

const light: Palette = {
  page: '#f1f3f6',
  rail: '#e6eaef',
  panel: '#ffffff',
  raised: '#f1f4f8',
  line: '#dce1e8',
  edge: '#b4bdc9',
  ink: '#18202a',
  muted: '#586575',
  accent: '#1f66c1',
  second: '#8a45c9',
  warning: '#8a5a00',
  overlay: '#f57c00',
}

/** Each colour is also a CSS variable of the same name. */
export const PALETTES = { dark, light }
