export const backup = {
  backup: async () => (await import('../../backup.ts')).backUp,
  restore: async () => (await import('../../backup.ts')).checkBackup,
}
