export const experiments = {
  experiment: async () => (await import('../../experiments/compare.ts')).runExperiment,
  explain: async () => (await import('../../explanation/explain.ts')).explainMeasurement,
  share: async () => (await import('../../sharing/train-shared.ts')).trainShared,
}
