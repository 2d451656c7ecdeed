/** The work that runs in a child process. Each task loads only the libraries that it needs. */
export const TASKS = {
  inspect: async () => (await import('../preview.ts')).inspectFile,
  preview: async () => (await import('../preview.ts')).previewSources,
  import: async () => (await import('../import.ts')).importSources,
  simulate: async () => (await import('../simulate.ts')).simulate,
  train: async () => (await import('../train.ts')).trainAsset,
  assessStored: async () => (await import('../assess.ts')).assessStored,
  assessFiles: async () => (await import('../assess.ts')).assessFiles,
  report: async () => (await import('../report.ts')).createReport,
  export: async () => (await import('../export-table.ts')).exportTable,
}

export type JobKind = keyof typeof TASKS

type Task<Kind extends JobKind> = Awaited<ReturnType<(typeof TASKS)[Kind]>>
export type TaskInput<Kind extends JobKind> = Parameters<Task<Kind>>[1]
export type TaskResult<Kind extends JobKind> = Awaited<ReturnType<Task<Kind>>>
