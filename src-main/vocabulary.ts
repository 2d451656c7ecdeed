/** The product's words, as plain data that every layer and the screens share. */
export * from './vocabulary/faults.ts'
export * from './vocabulary/learning.ts'
export * from './vocabulary/levels.ts'
export * from './vocabulary/machine.ts'
export * from './vocabulary/monitoring.ts'
export * from './vocabulary/sensors.ts'
export * from './vocabulary/sources.ts'
export * from './vocabulary/thermal.ts'
