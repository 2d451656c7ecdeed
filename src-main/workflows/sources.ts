/** What a workflow needs to read the files that a user gives it. */
export { fileNames, orReject, planMeasurements } from './plan.ts'
export type { Planned, Rejection, Sources } from './plan.ts'
export { captureReader } from './read-planned.ts'
