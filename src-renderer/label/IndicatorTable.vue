<script setup lang="ts">
import { figure, OVERALL_TITLES, unitName, type Flaw } from '../../src-main/api/constants.ts'
import type { Records } from '../analyse/types.ts'

defineProps<{ readings: Records }>()

const FLAWS: Record<Flaw, string> = { flat: 'Flat', clipped: 'Clipped', settling: 'Still settling' }

const amount = (value: number | null | undefined, unit = '') =>
  typeof value === 'number' ? `${figure(value)} ${unit}` : '–'
</script>

<template>
  <table v-if="readings.records.length > 0">
    <thead>
      <tr>
        <th>Sensor</th>
        <th
          v-for="name in ['RMS', 'Peak', 'Kurtosis', 'Velocity RMS', 'Speed', 'Sample rate']"
          :key="name"
          class="number"
        >
          {{ name }}
        </th>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="{ sensor, flaw, overall, unit, severity, rpm, holds, rateHz } in readings.records"
        :key="sensor"
      >
        <th scope="row">
          {{ sensor }}
          <span v-if="flaw" class="caution">{{ FLAWS[flaw] }}</span>
        </th>
        <td class="number">{{ amount(overall.rms, unitName(unit)) }}</td>
        <td class="number">{{ amount(overall.peak, unitName(unit)) }}</td>
        <td class="number">{{ amount(overall.kurtosis) }}</td>
        <td class="number">{{ amount(severity?.velocityMmPerS, 'mm/s') }}</td>
        <td class="number">{{ rpm === null ? '–' : `${figure(rpm, 4)} rpm` }}</td>
        <td class="number">{{ holds === 'waveform' ? `${figure(rateHz, 7)} Hz` : '–' }}</td>
      </tr>
    </tbody>
  </table>
  <table v-if="readings.values.length > 0">
    <thead>
      <tr>
        <th>Sensor</th>
        <th>Overall value</th>
        <th class="number">Reading</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ sensor, indicator, value, unit } in readings.values" :key="sensor + indicator">
        <th scope="row">{{ sensor }}</th>
        <td>{{ OVERALL_TITLES[indicator] }}</td>
        <td class="number">{{ amount(value, unitName(unit)) }}</td>
      </tr>
    </tbody>
  </table>
</template>
