import { DEFAULT_MONITORING } from '../../src-main/vocabulary.ts'

/** For accelerometers of these names, whose ids count from 1. */
export const premisesFor = (names, more = {}) => ({
  sensors: new Map(
    names.map((name, at) => [
      at + 1,
      { id: at + 1, name, kind: 'vibration', unit: 'g', limits: {} },
    ]),
  ),
  zoneLimits: null,
  rpm: null,
  alarmLimits: DEFAULT_MONITORING.limits,
  boundaries: null,
  events: [],
  pickedBaseline: () => [],
  twins: new Map(),
  isModelTested: false,
  ...more,
})

/** A measurement of overall values as the engine reads it: `indicators` has each sensor's. */
export const visitOf = (id, time, indicators) => ({
  id,
  place: time,
  time,
  spaced: false,
  origin: 'record',
  measuredSpeed: null,
  label: null,
  condition: null,
  answer: null,
  predictedCondition: null,
  readings: indicators.map((own, at) => ({
    sensorId: at + 1,
    time,
    duty: { speed: null, speedUnit: 'rpm', load: null },
    indicators: own,
    givenUnit: null,
    flaw: null,
    span: null,
    shaftLines: null,
    impulsive: false,
    hasTransient: false,
    inspect: null,
  })),
})
