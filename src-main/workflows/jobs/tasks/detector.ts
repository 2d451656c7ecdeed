export const detector = {
  trainDetector: async () => (await import('../../detector/train.ts')).trainDetector,
  detectFiles: async () => (await import('../../detector/detect-files.ts')).detectFiles,
}
