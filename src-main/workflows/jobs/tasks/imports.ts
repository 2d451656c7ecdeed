export const imports = {
  inspect: async () => (await import('../../import/inspect.ts')).inspectFile,
  preview: async () => (await import('../../import/preview.ts')).previewSources,
  previewFrame: async () => (await import('../../import/preview.ts')).previewFrame,
  describeUndo: async () => (await import('../../import/undo-import.ts')).describeUndo,
  undoImport: async () => (await import('../../import/undo-import.ts')).undoImport,
  describeImport: async () => (await import('../../import/correct-import.ts')).describeImport,
  describeCorrection: async () =>
    (await import('../../import/correct-import.ts')).describeCorrection,
  correctImport: async () => (await import('../../import/correct-import.ts')).correctImport,
  renameSensor: async () => (await import('../../set-up/rename-sensor.ts')).renameSensor,
  import: async () => (await import('../../import/import.ts')).importSources,
  simulate: async () => (await import('../../simulate.ts')).simulate,
}
