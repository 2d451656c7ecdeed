<script setup lang="ts">
import { NButton } from 'naive-ui'
import { tenths, type FrameStatistics } from '../../src-main/api/constants.ts'
import { useThermal } from './use-thermal.ts'

/** A row offers the buttons whose events are listened to. */
defineProps<{
  name: string
  detail?: string
  figures: FrameStatistics | null
  onName?: () => void
  onEdit?: () => void
  onRemove?: () => void
}>()
const thermal = useThermal()
const COLUMNS = ['minC', 'meanC', 'maxC'] as const
</script>

<template>
  <tr>
    <th scope="row">
      <p class="clipped" :title="name">{{ name }}</p>
      <p v-if="detail" class="muted clipped" :title="detail">{{ detail }}</p>
    </th>
    <td v-for="column in thermal.radiometric ? COLUMNS : []" :key="column" class="number">
      {{ figures ? tenths(figures[column]) : '–' }}
    </td>
    <td class="number">
      <NButton
        v-if="onName"
        text
        type="primary"
        size="tiny"
        :aria-label="`Name ${name}`"
        @click="onName"
        >Name</NButton
      >
      <NButton
        v-if="onEdit"
        text
        type="primary"
        size="tiny"
        :aria-label="`Edit ${name}`"
        @click="onEdit"
        >Edit</NButton
      >
      <NButton
        v-if="onRemove"
        quaternary
        size="tiny"
        :aria-label="`Remove ${name}`"
        @click="onRemove"
        >✕</NButton
      >
    </td>
  </tr>
</template>

<style scoped>
th,
td {
  padding: 3px 4px 3px 8px;
}
th {
  width: 100%;
  max-width: 0;
  padding-left: 0;
}
th .muted {
  font-weight: 400;
}
.n-button {
  vertical-align: middle;
}
</style>
