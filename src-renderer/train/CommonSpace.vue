<script setup lang="ts">
import { computed } from 'vue'
import { LEVELS } from '../../src-main/api/constants.ts'
import ChartCanvas from '../charts/ChartCanvas.vue'
import PanelBox from '../components/PanelBox.vue'
import ShapeMark from '../components/ShapeMark.vue'
import { useTheme } from '../stores/theme.ts'
import { markOf, spaceOption, type SpacePoints } from './space-option.ts'

const { classes } = defineProps<{ points: SpacePoints; classes: (number | string)[] }>()
const theme = useTheme()

const names = computed(() =>
  classes.map((name) => (typeof name === 'number' ? LEVELS[name].name : name)),
)
</script>

<template>
  <PanelBox title="The classes in the sensors’ common space">
    <div class="plot">
      <ChartCanvas
        label="Classes in the common space"
        :option="spaceOption(points, names, theme.palette)"
      />
      <ul class="small" tabindex="0" aria-label="Key">
        <li v-for="(name, label) in names" :key="name">
          <ShapeMark v-bind="markOf(label)" />{{ name }}
        </li>
      </ul>
    </div>
    <p class="small muted">
      Each mark is a short stretch that the model learned from.
      <template v-if="classes.length > 3"
        >Classes that overlap here may still part along axes that are not shown.</template
      >
    </p>
  </PanelBox>
</template>

<style scoped>
.plot {
  display: grid;
  grid-template: 250px / minmax(0, 1fr) fit-content(35%);
  gap: 10px;
}
ul {
  overflow-y: auto;
  overflow-wrap: anywhere;
}
li {
  padding: 2px 0;
}
</style>
