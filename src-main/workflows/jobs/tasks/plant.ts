export const plant = {
  updateHealth: async () => (await import('../../health/update.ts')).updateHealth,
  summariseViews: async () => (await import('../../plant/view-summaries.ts')).summariseViews,
  relabel: async () => (await import('../../label/label-change.ts')).relabel,
  healthHistory: async () => (await import('../../health/views.ts')).healthHistoryTask,
  patchLabels: async () => (await import('../../label/label-change.ts')).patchLabels,
  removeAsset: async () => (await import('../../plant/deletion.ts')).removeAsset,
}
