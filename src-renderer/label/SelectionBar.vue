<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, useId } from 'vue'
import { LEVELS } from '../../src-main/api/constants.ts'
import type { Span } from '../charts/scale.ts'
import LevelName from '../components/LevelName.vue'
import TextField from '../components/TextField.vue'
import { whole } from '../wording.ts'
import { useLabelling } from './use-labelling.ts'

const emit = defineEmits<{ zoom: [span: Span] }>()
const labelling = useLabelling()
const listId = useId()
const condition = ref('')

const known = computed(
  () =>
    new Set(
      labelling.view.points.map(({ condition }) => condition).filter((name) => name !== null),
    ),
)
const ends = computed(() => [labelling.selected[0], labelling.selected.at(-1)!])
const isRange = computed(() => labelling.selected.length > 1)
const places = computed(() =>
  [...new Set(labelling.selection)].map((at) => whole(at + 1)).join('–'),
)

const useAsBaseline = () =>
  labelling.cluster({
    method: 'baseline',
    baseline: { fromId: ends.value[0].id, toId: ends.value[1].id },
  })
</script>

<template>
  <div v-if="!labelling.selection" class="bar hint muted">
    <p>Drag across the trend to select a range and correct it. Click a point to open it.</p>
    <p class="small">
      By keyboard: on the trend, ← → Page Up and Page Down move, and Shift selects. Ctrl+wheel
      zooms.
    </p>
  </div>
  <div v-else class="bar" role="group" aria-label="Selection">
    <div class="row">
      <strong class="lead">Set {{ whole(labelling.selected.length) }} selected to</strong>
      <NButton
        v-for="{ level, name } in LEVELS"
        :key="level"
        size="small"
        :aria-label="`Set ${name}`"
        @click="labelling.correct({ field: 'level', value: level })"
      >
        <LevelName :level />
      </NButton>
      <form
        class="row pushed"
        @submit.prevent="labelling.correct({ field: 'condition', value: condition })"
      >
        <TextField
          v-model="condition"
          class="condition"
          label="Condition"
          bare
          placeholder="Such as cage"
          :list="listId"
        />
        <datalist :id="listId"><option v-for="name in known" :key="name" :value="name" /></datalist>
        <NButton size="small" attr-type="submit" :disabled="!condition.trim()"
          >Set condition</NButton
        >
      </form>
    </div>
    <div class="row">
      <span class="lead small muted">No. {{ places }}</span>
      <NButton
        v-if="labelling.selected.some(({ excluded }) => !excluded)"
        size="tiny"
        @click="labelling.correct({ field: 'excluded', value: true })"
        >Exclude</NButton
      >
      <NButton
        v-if="labelling.selected.some(({ excluded }) => excluded)"
        size="tiny"
        @click="labelling.correct({ field: 'excluded', value: false })"
        >Include</NButton
      >
      <NButton
        v-if="labelling.selected.some(({ levelOrigin }) => levelOrigin === 'engineer')"
        size="tiny"
        @click="labelling.correct({ field: 'level', value: null })"
        >Remove my level</NButton
      >
      <NButton
        v-if="labelling.selected.some(({ condition }) => condition)"
        title="A condition that came with the import stays"
        size="tiny"
        @click="labelling.correct({ field: 'condition', value: null })"
        >Remove my condition</NButton
      >
      <template v-if="isRange">
        <NButton
          size="tiny"
          title="Cluster again, taking this period as known to be good"
          @click="useAsBaseline"
          >Use as baseline</NButton
        >
        <NButton size="tiny" @click="emit('zoom', [ends[0].x, ends[1].x])">Zoom to it</NButton>
      </template>
      <NButton class="pushed" size="tiny" quaternary @click="labelling.ends = null"
        >Deselect</NButton
      >
    </div>
  </div>
</template>

<style scoped>
.bar {
  display: grid;
  align-content: center;
  gap: 6px;
  min-height: 68px;
  margin: 0 -6px -4px;
  padding: 6px 10px;
  border-radius: 6px;
  background: var(--raised);
}
.hint {
  gap: 0;
  text-align: center;
}
.row {
  column-gap: 6px;
}
.lead {
  min-width: 116px;
}
.condition {
  width: 118px;
}
</style>
