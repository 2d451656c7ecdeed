export const learning = {
  train: async () => (await import('../../train/train.ts')).trainAsset,
  trainingReadiness: async () => (await import('../../train/readiness.ts')).trainingReadiness,
  prepareFeatures: async () => (await import('../../train/prepare-features.ts')).prepareFeatures,
  assessStored: async () => (await import('../../assess/assess.ts')).assessStored,
  assessFiles: async () => (await import('../../assess/assess-files.ts')).assessFiles,
}
