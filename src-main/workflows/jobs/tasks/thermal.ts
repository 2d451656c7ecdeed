export const thermal = {
  thermalTrend: async () => (await import('../../thermal/trend.ts')).thermalTrend,
  thermalCorrection: async () => (await import('../../thermal/correct.ts')).correctAsset,
}
