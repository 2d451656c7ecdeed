export const cases = {
  addPhotograph: async () => (await import('../../cases/photographs.ts')).addPhotograph,
}
