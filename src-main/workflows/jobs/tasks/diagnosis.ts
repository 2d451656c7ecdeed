export const diagnosis = {
  diagnose: async () => (await import('../../diagnosis/measurement.ts')).diagnoseTask,
}
