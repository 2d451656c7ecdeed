export const safekeeping = {
  backup: async () => (await import('../../safekeeping.ts')).backUp,
  restore: async () => (await import('../../safekeeping.ts')).checkBackup,
}
