export const downloads = {
  export: async () => (await import('../../export-table.ts')).exportTable,
}
