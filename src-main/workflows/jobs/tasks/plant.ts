export const plant = {
  summarise: async () => (await import('../../plant/summarise.ts')).summarise,
  regrade: async () => (await import('../../plant/summarise.ts')).regrade,
  followRepairs: async () => (await import('../../label/cluster.ts')).followRepairs,
  patchLabels: async () => (await import('../../label/label-change.ts')).patchLabels,
  removeAsset: async () => (await import('../../plant/deletion.ts')).removeAsset,
}
