<script setup lang="ts">
import { useTemplateRef } from 'vue'
import { figure, LEVELS, UNDER_A_THOUSAND } from '../../src-main/api/constants.ts'
import type { Clustering } from '../api/types.ts'
import NumberField from '../components/NumberField.vue'
import { useLabelling } from './use-labelling.ts'

const { boundaries, index } = defineProps<{ boundaries: Clustering['boundaries']; index: number }>()
const labelling = useLabelling()
const field = useTemplateRef('field')

const stored = () => Number(figure(boundaries[index]))

async function commit(value: number) {
  await labelling.moveBoundaries(boundaries.with(index, value) as Clustering['boundaries'])
  // A value that was refused must not stay on show as if it counted.
  field.value?.show(Number(figure(labelling.view.clustering!.boundaries[index])))
}
</script>

<template>
  <NumberField
    ref="field"
    :model-value="stored()"
    :label="`${LEVELS[index + 1].name} starts above`"
    :most="UNDER_A_THOUSAND"
    bare
    @update:model-value="() => {}"
    @commit="commit"
  />
</template>
