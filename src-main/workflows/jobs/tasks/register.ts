export const register = {
  importRegister: async () => (await import('../../register/import.ts')).importRegister,
  exportRegister: async () => (await import('../../register/export.ts')).exportRegister,
  editAssets: async () => (await import('../../register/revise-many.ts')).editAssets,
  copySetUp: async () => (await import('../../register/revise-many.ts')).copySetUp,
}
