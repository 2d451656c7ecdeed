import { defineStore } from 'pinia'
import { reactive, toRefs, watch } from 'vue'
import {
  UNIT_SYSTEMS,
  USUAL_SPECTRUM,
  type Display,
  type UnitSystem,
} from '../../src-main/api/constants.ts'
import type { CursorMode } from './cursors.ts'
import type { FrequencyAxis } from './figures.ts'
import type { Marker } from './types.ts'

export const PANES = {
  spectrum: 'Spectrum',
  envelope: 'Envelope',
  waveform: 'Waveform',
  wavelet: 'Wavelet map',
  waterfall: 'Waterfall',
}

/** How the analyst wants things shown. It outlasts the view, and the units outlast the program. */
export const useChoices = defineStore('analyse', () => {
  const stored = localStorage.getItem('units') ?? ''
  const units = Object.hasOwn(UNIT_SYSTEMS, stored) ? (stored as UnitSystem) : 'metric'
  const choices = reactive({
    pane: 'spectrum' as keyof typeof PANES,
    display: { quantity: null, units, aWeighted: false } as Display,
    /** `bandHz` is null until the analyst chooses one. */
    settings: { ...USUAL_SPECTRUM },
    /** An envelope spectrum has a range of its own. */
    envelopeMaxHz: null as number | null,
    axis: 'hz' as FrequencyAxis,
    decibels: false,
    cursorMode: 'single' as CursorMode,
    families: [] as Marker['family'][],
    /** By asset. A null `number` follows the latest measurement. */
    places: {} as Record<number, { number: number | null; sensor: string }>,
  })
  watch(
    () => choices.display.units,
    (chosen) => localStorage.setItem('units', chosen!),
  )
  return toRefs(choices)
})
