import type { Headings } from '../../formats/headed-table.ts'

const THING = '(asset|machine|equipment|equip)'
const NUMBER = '(no|nr|num|number|id|code)'
const POINT = '(sensor|point|measur(ing|ement) point)'
const DRIVEN = '(pump|fan|gearbox|driven)'
const DE = '(de|drive end|inboard)'
const NDE = '(nde|non drive end|ode|outboard)'
const KW = '( in)?( kw| hp)?'

const bearingAt = (place: string) => [`${place} (bearing|brg)`, `(bearing|brg) ${place}`]

/** Those that an export writes, in its order and under these headers. */
const WRITTEN = {
  area: ['area', '(plant|process) area|bereich', 'location|section|department|building'],
  asset: ['assets?( name)?', `${THING}( name)?|maschine`, 'name', `(${THING} )?description`],
  tag: [
    `(${THING} )?tag( ${NUMBER}| name)?`,
    `(${THING}|cmms|sap) ${NUMBER}`,
    'functional location|floc|kks',
  ],
  criticality: [`(${THING} )?criticality( class| rating| rank)?`, 'abc( indicator| class)?'],
  rpm: [
    'rpm',
    '((shaft|motor|running|rated|nominal) )?(speed( in)?( rpm| 1 min| r min)?|rpm)|drehzahl',
  ],
  class: ['(iso( 10816| 20816)?|machine|size) ?(class|group)', 'class'],
  'zone limits': ['zone limits( mm s)?'],
  template: ['template'],
  twins: ['twins?( group)?'],
  'interval (days)': [
    '((measuring|measurement|route) )?interval( in)?( days)?',
    'measure every( days)?',
  ],
  make: ['make', 'manufacturer|maker|brand|mfr|hersteller'],
  model: [`model( ${NUMBER})?`],
  serial: [`serial( ${NUMBER})?`, 's n|sn'],
  'power (kW)': [`((rated|motor) )?power${KW}`, '((rated|motor) )?(kw|hp)|horsepower'],
  volts: ['volts?', '(rated )?voltage( k?v)?'],
  amps: ['amps?', '((rated|full load) )?(current( a)?|amps)|fla'],
  bearing: [`bearings?( ${NUMBER}| type| designation)?`],
  drives: ['drives|shafts'],
  sensors: [`${POINT}s?( names?)?`],
  tachometer: ['tachometer|tacho'],
  simulated: ['simulated'],
}

/** Other ways in which registers say what `bearing` and `sensors` do. */
const ONLY_READ = {
  bpfo: ['bpfo'],
  bpfi: ['bpfi'],
  bsf: ['bsf'],
  ftf: ['ftf'],
  'motor DE bearing': bearingAt(`(motor )?${DE}`),
  'motor NDE bearing': bearingAt(`(motor )?${NDE}`),
  'driven DE bearing': bearingAt(`${DRIVEN} ${DE}`),
  'driven NDE bearing': bearingAt(`${DRIVEN} ${NDE}`),
  direction: [`(${POINT} )?(direction|orientation)`],
  'sensor shaft': [`(${POINT} )?shaft`],
  'sensor bearing': [`${POINT} bearing`],
}

export type WrittenColumn = keyof typeof WRITTEN
export type Column = WrittenColumn | keyof typeof ONLY_READ
export type Cells = Partial<Record<Column, string>>

export const WRITTEN_COLUMNS = Object.keys(WRITTEN) as WrittenColumn[]

/** They describe the row's sensors, so they may differ between the rows of one asset. */
export const POINT_COLUMNS: Column[] = ['sensors', 'direction', 'sensor shaft', 'sensor bearing']

export const HEADINGS: Headings<Column> = {
  title: 'register',
  columns: { ...WRITTEN, ...ONLY_READ },
  keys: ['asset', 'tag'],
}
