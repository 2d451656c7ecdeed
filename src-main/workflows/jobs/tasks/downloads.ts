export const downloads = {
  export: async () => (await import('../../export-table.ts')).exportTable,
  exportWorkbook: async () => (await import('../../export-table.ts')).exportWorkbook,
  exportWaveforms: async () => (await import('../../export-waveforms.ts')).exportWaveforms,
  exportModel: async () => (await import('../../export-model.ts')).exportModel,
}
