export const cases = {
  addPhotograph: async () => (await import('../../cases/photographs.ts')).addPhotograph,
  readWorkOrders: async () => (await import('../../cases/work-orders.ts')).readWorkOrders,
}
