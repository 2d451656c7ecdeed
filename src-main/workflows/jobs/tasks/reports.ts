export const reports = {
  report: async () => (await import('../../report/report.ts')).createReport,
  plantReport: async () => (await import('../../report/report.ts')).createPlantReport,
  reportLogo: async () => (await import('../../report/logo.ts')).setLogo,
}
