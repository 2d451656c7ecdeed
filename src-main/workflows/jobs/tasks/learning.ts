export const learning = {
  train: async () => (await import('../../train.ts')).trainAsset,
  assessStored: async () => (await import('../../assess.ts')).assessStored,
  assessFiles: async () => (await import('../../assess-files.ts')).assessFiles,
}
