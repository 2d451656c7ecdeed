<script setup lang="ts">
import { useTemplateRef, watch } from 'vue'
import { figure } from '../../../src-main/api/constants.ts'
import LevelName from '../../components/LevelName.vue'
import type { WalkMachine } from '../types.ts'

const { pointId } = defineProps<{ points: WalkMachine['points']; pointId: number | null }>()
defineEmits<{ goTo: [pointId: number] }>()
const box = useTemplateRef('box')

const text = (read: { value: number; unit: string } | null) =>
  read ? `${figure(read.value)} ${read.unit}` : '–'

watch(
  [() => pointId, box],
  () => box.value?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <div ref="box" class="box">
    <table>
      <thead>
        <tr>
          <th>Point</th>
          <th class="number">Last</th>
          <th class="number">Now</th>
          <th>Level</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="point in points"
          :key="point.id"
          :aria-current="point.id === pointId"
          @click="$emit('goTo', point.id)"
        >
          <th>{{ point.sensor }}</th>
          <td class="number muted">{{ text(point.last) }}</td>
          <td v-if="point.skipped" colspan="2" class="muted">Skipped: {{ point.skipped }}</td>
          <template v-else>
            <td class="number">{{ point.isRead ? text(point.now) : '' }}</td>
            <td><LevelName v-if="point.isRead" :level="point.level" /></td>
          </template>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.box {
  flex: 1 1 0;
  overflow-y: auto;
}
tbody tr {
  cursor: pointer;
}
tr[aria-current='true'] {
  background: color-mix(in srgb, var(--accent) 17%, transparent);
  box-shadow: inset 3px 0 var(--accent);
}
</style>
