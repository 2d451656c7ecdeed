export const inbox = {
  scanInbox: async () => (await import('../../inbox/scan.ts')).scanFiles,
  importInbox: async () => (await import('../../inbox/store.ts')).storeSorted,
}
