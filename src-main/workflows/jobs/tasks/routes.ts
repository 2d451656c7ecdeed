export const routes = {
  routeSheet: async () => (await import('../../routes/sheet.ts')).routeSheet,
}
