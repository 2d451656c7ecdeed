<script setup lang="ts">
import { figure as rounded } from '../../src-main/api/constants.ts'
import { indexAt, valueText, type Figure } from '../charts/curve.ts'

/** `peaks` are in Hz, highest first. */
defineProps<{ peaks: number[]; figure: Figure; shaftHz: number | null }>()
defineEmits<{ choose: [hz: number] }>()

const LISTED = 20
</script>

<template>
  <section class="small" aria-label="Peaks">
    <table v-if="peaks.length > 0">
      <thead>
        <tr>
          <th class="number">Peak ({{ figure.x.unit }})</th>
          <th v-if="shaftHz" class="number">{{ figure.x.unit === 'orders' ? 'Hz' : 'Orders' }}</th>
          <th class="number">
            {{
              figure.y.fit === 'decibels' ? 'dB' : figure.y.unit.replace('peak-to-peak', 'pk-pk')
            }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="hz in peaks.slice(0, LISTED)" :key="hz">
          <td>
            <button class="entry number" title="Put the cursor here" @click="$emit('choose', hz)">
              {{ rounded(hz * figure.x.scale, 5) }}
            </button>
          </td>
          <td v-if="shaftHz" class="number">
            {{ figure.x.unit === 'orders' ? rounded(hz, 5) : (hz / shaftHz).toFixed(2) }}
          </td>
          <td class="number">
            {{ valueText(figure.curve.values[indexAt(figure.curve, hz)], figure) }}
          </td>
        </tr>
      </tbody>
    </table>
    <p v-else class="muted">No peak here stands clear of the noise.</p>
  </section>
</template>

<style scoped>
section {
  overflow-y: auto;
}
th,
td {
  padding: 0 6px;
}
thead th {
  position: sticky;
  top: 0;
  background: var(--panel);
}
.entry {
  padding: 1px 0;
  color: var(--accent);
  text-align: right;
}
</style>
