<script setup lang="ts">
import { figure, unitName, type Flaw } from '../../src-main/api/constants.ts'
import type { Labelling, Measurement } from '../api/types.ts'

const { sensors } = defineProps<{ measurement: Measurement; sensors: Labelling['sensors'] }>()

const FLAWS: Record<Flaw, string> = { flat: 'Flat', clipped: 'Clipped', settling: 'Still settling' }

const unitOf = (sensor: string) => unitName(sensors.find(({ name }) => name === sensor)!.unit)
</script>

<template>
  <table>
    <thead>
      <tr>
        <th>
          Sensor{{ measurement.rpm === null ? '' : `, at ${figure(measurement.rpm, 4)} rpm` }}
        </th>
        <th
          v-for="name in ['RMS', 'Peak', 'Kurtosis', 'Velocity RMS', 'Sample rate']"
          :key="name"
          class="number"
        >
          {{ name }}
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="record in measurement.waveforms" :key="record.id">
        <th scope="row">
          {{ record.sensor }}
          <span v-if="record.flaw" class="caution">{{ FLAWS[record.flaw] }}</span>
        </th>
        <td class="number">{{ figure(record.rms) }} {{ unitOf(record.sensor) }}</td>
        <td class="number">{{ figure(record.peak) }} {{ unitOf(record.sensor) }}</td>
        <td class="number">{{ figure(record.kurtosis) }}</td>
        <td class="number">
          {{ record.velocityMmPerS === null ? '–' : `${figure(record.velocityMmPerS)} mm/s` }}
        </td>
        <td class="number">{{ figure(record.rateHz, 7) }} Hz</td>
      </tr>
    </tbody>
  </table>
</template>
