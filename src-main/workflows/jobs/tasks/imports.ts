export const imports = {
  inspect: async () => (await import('../../inspect.ts')).inspectFile,
  preview: async () => (await import('../../preview.ts')).previewSources,
  previewFrame: async () => (await import('../../preview.ts')).previewFrame,
  describeUndo: async () => (await import('../../undo-import.ts')).describeUndo,
  undoImport: async () => (await import('../../undo-import.ts')).undoImport,
  import: async () => (await import('../../import.ts')).importSources,
  simulate: async () => (await import('../../simulate.ts')).simulate,
}
