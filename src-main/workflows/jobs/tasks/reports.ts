export const reports = {
  report: async () => (await import('../../report.ts')).createReport,
}
