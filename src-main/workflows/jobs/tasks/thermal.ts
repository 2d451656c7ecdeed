export const thermal = {
  thermalTimeline: async () => (await import('../../thermal/trend.ts')).timelineTask,
  thermalTrend: async () => (await import('../../thermal/trend.ts')).thermalTrend,
  thermalCorrection: async () => (await import('../../thermal/correct.ts')).correctAsset,
}
