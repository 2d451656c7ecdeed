export const analysis = {
  readSpeeds: async () => (await import('../../set-up/set-up.ts')).readSpeeds,
  spectrum: async () => (await import('../../analysis/tasks.ts')).spectrum,
  waveform: async () => (await import('../../analysis/tasks.ts')).waveform,
  wavelet: async () => (await import('../../analysis/tasks.ts')).wavelet,
  waterfall: async () => (await import('../../analysis/waterfall.ts')).waterfallOf,
}
