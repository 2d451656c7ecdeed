<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import type { ClusterMethod } from '../../src-main/api/constants.ts'
import ChoiceField from '../components/ChoiceField.vue'
import { useShortcuts } from '../shell/input.ts'
import { counted } from '../wording.ts'
import { useLabelling } from './use-labelling.ts'

const METHODS: [ClusterMethod, string][] = [
  ['baseline', 'Against the baseline (recommended)'],
  ['plain', 'Plain: always four levels'],
]

const labelling = useLabelling()
const clustering = computed(() => labelling.view.clustering)
const sensors = computed(() => labelling.view.sensors.map(({ name }) => [name, name] as const))
const method = ref<ClusterMethod>('baseline')
const sensor = ref(sensors.value[0][0])

watch(
  () => `${clustering.value?.method} ${clustering.value?.sensors}`,
  () => {
    method.value = clustering.value?.method ?? 'baseline'
    sensor.value = clustering.value?.sensors[0] ?? sensor.value
  },
  { immediate: true },
)

const cluster = () =>
  labelling.cluster({
    method: method.value,
    sensor: method.value === 'plain' ? sensor.value : undefined,
  })

// A change that is still on its way may be the one to undo or redo.
const move = (kind: 'undo' | 'redo') => () =>
  (labelling.busy || labelling.view[kind]) && labelling.move(kind)

useShortcuts({ 'ctrl+z': move('undo'), 'ctrl+y': move('redo'), 'ctrl+shift+z': move('redo') })
</script>

<template>
  <div class="row">
    <NButton
      size="small"
      :type="!clustering || clustering.newer || clustering.isOutdated ? 'primary' : 'default'"
      @click="cluster"
    >
      {{ clustering ? 'Cluster again' : 'Cluster into levels' }}
    </NButton>
    <ChoiceField v-model="method" label="Clustering method" bare :choices="METHODS" />
    <ChoiceField
      v-if="method === 'plain'"
      v-model="sensor"
      label="Sensor to cluster"
      bare
      :choices="sensors"
    />
    <span v-if="!labelling.view.current" class="caution"
      >The latest changes are being taken in…</span
    >
    <span v-else-if="clustering?.isOutdated" class="caution"
      >The scores have changed since these levels were found. Cluster again.</span
    >
    <span v-else-if="clustering?.newer" class="caution"
      >{{ counted(clustering.newer, 'newer measurement') }} not clustered yet.</span
    >
    <span v-else class="small muted">Your own labels are always kept.</span>
    <NButton
      size="small"
      title="Ctrl+Z"
      :disabled="!labelling.view.undo"
      @click="labelling.move('undo')"
    >
      <span class="undo clipped">{{
        labelling.view.undo ? `Undo: ${labelling.view.undo}` : 'Nothing to undo'
      }}</span>
    </NButton>
    <NButton
      size="small"
      :title="`${labelling.view.redo ?? 'Nothing to redo'} (Ctrl+Y)`"
      :disabled="!labelling.view.redo"
      @click="labelling.move('redo')"
      >Redo</NButton
    >
  </div>
</template>

<style scoped>
.row > span {
  flex: 1;
  min-width: 160px;
  line-height: 1.1;
}
.undo {
  max-width: 260px;
  line-height: 1.4;
}
</style>
