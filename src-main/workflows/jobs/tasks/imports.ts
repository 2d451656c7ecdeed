export const imports = {
  inspect: async () => (await import('../../import/inspect.ts')).inspectFile,
  preview: async () => (await import('../../import/preview.ts')).previewSources,
  previewFrame: async () => (await import('../../import/preview.ts')).previewFrame,
  describeUndo: async () => (await import('../../correct/undo-import.ts')).describeUndo,
  undoImport: async () => (await import('../../correct/undo-import.ts')).undoImport,
  describeImport: async () => (await import('../../correct/correct-import.ts')).describeImport,
  describeCorrection: async () =>
    (await import('../../correct/correct-import.ts')).describeCorrection,
  correctImport: async () => (await import('../../correct/correct-import.ts')).correctImport,
  renameSensor: async () => (await import('../../correct/rename-sensor.ts')).renameSensor,
  import: async () => (await import('../../import/import.ts')).importSources,
  simulate: async () => (await import('../../simulate.ts')).simulate,
}
