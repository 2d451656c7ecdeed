export const learning = {
  train: async () => (await import('../../train.ts')).trainAsset,
  trainingReadiness: async () => (await import('../../readiness.ts')).trainingReadiness,
  prepareFeatures: async () => (await import('../../prepare-features.ts')).prepareFeatures,
  assessStored: async () => (await import('../../assess.ts')).assessStored,
  assessFiles: async () => (await import('../../assess-files.ts')).assessFiles,
}
