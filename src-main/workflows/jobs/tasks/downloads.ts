export const downloads = {
  export: async () => (await import('../../export/export-table.ts')).exportTable,
  exportWorkList: async () => (await import('../../export/export-work-list.ts')).exportWorkList,
  exportWorkbook: async () => (await import('../../export/export-table.ts')).exportWorkbook,
  exportWaveforms: async () => (await import('../../export/export-waveforms.ts')).exportWaveforms,
  exportModel: async () => (await import('../../export/export-model.ts')).exportModel,
}
