export const analysis = {
  readSpeeds: async () => (await import('../../set-up.ts')).readSpeeds,
}
