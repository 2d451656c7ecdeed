import type { Unit } from '../../src-main/api/constants.ts'

/** What a meter may show, by the words beside its number. */
export const MEASURES: Record<string, { unit: Unit; isPeak?: boolean }> = {
  'mm/s RMS': { unit: 'mm/s' },
  'mm/s peak': { unit: 'mm/s', isPeak: true },
  'in/s RMS': { unit: 'in/s' },
  'in/s peak': { unit: 'in/s', isPeak: true },
  'g RMS': { unit: 'g' },
  'g peak': { unit: 'g', isPeak: true },
  'm/s² RMS': { unit: 'm/s²' },
  'm/s² peak': { unit: 'm/s²', isPeak: true },
  'µm RMS': { unit: 'µm' },
  'µm peak': { unit: 'µm', isPeak: true },
  'mil RMS': { unit: 'mil' },
  'mil peak': { unit: 'mil', isPeak: true },
  '°C': { unit: '°C' },
  '°F': { unit: '°F' },
  A: { unit: 'A' },
}

export const MEASURE_CHOICES = Object.keys(MEASURES).map((text) => [text, text] as const)
