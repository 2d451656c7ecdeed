export const imports = {
  inspect: async () => (await import('../../preview.ts')).inspectFile,
  preview: async () => (await import('../../preview.ts')).previewSources,
  import: async () => (await import('../../import.ts')).importSources,
  simulate: async () => (await import('../../simulate.ts')).simulate,
}
